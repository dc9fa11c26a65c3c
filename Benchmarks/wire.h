// What the benchmark's C programs share: a clock, and ZMTP 3.0 over a bare Unix socket.
// Speaking it directly makes a client of cupcaked as cheap as a client of Redis, so that only the servers differ.
#define _GNU_SOURCE
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>
#include <zmq.h>

enum { MORE = 1, LONG = 2, COMMAND = 4, PATIENCE_MILLISECONDS = 60000 };

typedef struct {
    char *bytes;
    size_t count;
} Span;

// Bytes that have arrived, of which those before `start` are dealt with.
typedef struct {
    size_t start, end;
    char bytes[1 << 18];
} Inbox;

static inline double microseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
}

static inline bool contains(Span span, const char *text) { return memmem(span.bytes, span.count, text, strlen(text)); }

static inline int dial(const char *path) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connect(fd, (struct sockaddr *)&address, sizeof address)) err(1, "connect to %s", path);
    return fd;
}

static inline void transmit(int fd, const void *bytes, size_t count) {
    if (send(fd, bytes, count, MSG_NOSIGNAL) != (ssize_t)count) err(1, "send");
}

static inline void receive(int fd, Inbox *inbox) {
    inbox->end -= inbox->start;
    memmove(inbox->bytes, inbox->bytes + inbox->start, inbox->end);
    inbox->start = 0;
    ssize_t count = recv(fd, inbox->bytes + inbox->end, sizeof inbox->bytes - inbox->end, 0);
    if (count <= 0) errx(1, "the server hung up, or sent too long a reply");
    inbox->end += count;
}

// Writes one frame at `out`, and returns its length.
static inline size_t frame(char *out, int flags, const char *body, size_t count) {
    size_t width = count > 255 ? 8 : 1;
    out[0] = flags | (width == 8 ? LONG : 0);
    for (size_t i = 0; i < width; i++) out[width - i] = count >> 8 * i;
    memcpy(out + 1 + width, body, count);
    return 1 + width + count;
}

// Takes the next whole message out of the inbox, and gives its last frame. Commands are skipped.
static inline bool nextMessage(Inbox *inbox, Span *body) {
    while (inbox->start < inbox->end) {
        unsigned char *head = (unsigned char *)inbox->bytes + inbox->start;
        size_t left = inbox->end - inbox->start, width = head[0] & LONG ? 8 : 1, count = 0;
        if (left < 1 + width) return false;
        for (size_t i = 1; i <= width; i++) count = count << 8 | head[i];
        if (left < 1 + width + count) return false;
        inbox->start += 1 + width + count;
        *body = (Span){(char *)head + 1 + width, count};
        if (!(head[0] & (MORE | COMMAND))) return true;
    }
    return false;
}

// Connects as a ZeroMQ socket of this type, such as DEALER.
static inline int dialZMTP(const char *path, const char *type) {
    char greeting[64] = "\xff\0\0\0\0\0\0\0\0\x7f\3\0NULL", ready[64], out[80];
    int fd = dial(path);
    transmit(fd, greeting, sizeof greeting);
    if (recv(fd, greeting, sizeof greeting, MSG_WAITALL) != sizeof greeting) errx(1, "no greeting from %s", path);
    int count = sprintf(ready, "\5READY\13Socket-Type%c%c%c%c%s", 0, 0, 0, (int)strlen(type), type);
    transmit(fd, out, frame(out, COMMAND, ready, count));
    // libzmq takes anything that arrives before it has sent its own READY for a broken handshake.
    if (recv(fd, out, 1, MSG_PEEK) != 1) errx(1, "no handshake with %s", path);
    return fd;
}

static inline int ascending(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

// Prints answers a second, then the median, 99th percentile and longest of the waits in microseconds.
static inline void summarize(float *waits, long count, double elapsed) {
    qsort(waits, count, sizeof *waits, ascending);
    printf("%f %f %f %f\n", count * 1e6 / elapsed, waits[count / 2], waits[count * 99 / 100], waits[count - 1]);
}
