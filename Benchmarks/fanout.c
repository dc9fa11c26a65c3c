// Times a change of favorites from its request until the last subscriber has heard it, one change at a time.
//
// usage: fanout REQUEST_SOCKET FEED_SOCKET SUBSCRIBERS CHANGES
#include "wire.h"
#include <sys/epoll.h>

static int poller, *subscribers, count;
static Inbox *inboxes;

// Returns once every subscriber has had a message with this text.
static void awaitAll(const char *text) {
    bool *hasHeard = calloc(count, sizeof *hasHeard);
    struct epoll_event events[256];
    for (int waiting = count; waiting > 0;) {
        int ready = epoll_wait(poller, events, 256, PATIENCE_MILLISECONDS);
        if (ready < 1) errx(1, "%d subscribers never heard %s", waiting, text);
        while (ready--) {
            int i = events[ready].data.u32;
            receive(subscribers[i], &inboxes[i]);
            for (Span message; nextMessage(&inboxes[i], &message);) {
                if (hasHeard[i] || !contains(message, text)) continue;
                hasHeard[i] = true;
                waiting--;
            }
        }
    }
    free(hasHeard);
}

int main(int argc, char **argv) {
    if (argc != 5) errx(2, "see the top of fanout.c for its arguments");
    count = atoi(argv[3]);
    int changes = atoi(argv[4]);
    float *waits = calloc(changes, sizeof *waits);
    subscribers = calloc(count, sizeof *subscribers);
    inboxes = calloc(count + 1, sizeof *inboxes);
    if (!waits || !subscribers || !inboxes) err(1, "allocate");
    poller = epoll_create1(0);
    char text[128], out[140], subscription[] = "\1favorites/shared/";
    for (int i = 0; i < count; i++) {
        subscribers[i] = dialZMTP(argv[2], "SUB");
        transmit(subscribers[i], out, frame(out, 0, subscription, strlen(subscription)));
        epoll_ctl(poller, EPOLL_CTL_ADD, subscribers[i], &(struct epoll_event){EPOLLIN, {.u32 = i}});
    }
    awaitAll("heartbeat");

    int caller = dialZMTP(argv[1], "DEALER");
    double start = microseconds();
    for (int i = 0; i < changes; i++) {
        int size = sprintf(text, "{\"op\":\"favorites.%s\",\"resort\":\"example\"}", i % 2 ? "remove" : "add");
        double sentAt = microseconds();
        transmit(caller, out, frame(out, 0, text, size));
        Span reply;
        while (!nextMessage(&inboxes[count], &reply)) receive(caller, &inboxes[count]);
        if (!contains(reply, "\"changed\":true")) errx(1, "wrong answer: %.*s", (int)reply.count, reply.bytes);
        awaitAll(i % 2 ? "removed" : "added");
        waits[i] = microseconds() - sentAt;
    }
    summarize(waits, changes, microseconds() - start);
}
