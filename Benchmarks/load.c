// Keeps requests in flight against any of the servers, and times every answer. A wrong answer ends the run.
//
// usage: load PROTOCOL ADDRESS REQUEST CLIENTS DEPTH SECONDS COUNT NUMBER [SCRIPT_SHA | SERVER_KEY | FORMAT]
//
// It stops sending after SECONDS or COUNT requests. An order's key and content follow from its number: `place`
// counts up from NUMBER + 1, and the other requests pick among the first NUMBER orders. `custom` counts up
// too, and sends FORMAT with the number as %1$ld, and as %2$ld an order that it scatters over the first $ORDERS.
#include "wire.h"

enum { DEEPEST = 256, LONGEST_REQUEST = 512 };
static enum { ZMTP, LIBZMQ, REDIS_SCRIPT, REDIS_APPEND, BEANSTALK } protocol;
static const char *protocols[] = {"zmtp", "libzmq", "redis-script", "redis-append", "beanstalk", NULL};
static enum { PLACE, DUPLICATE, GET, CLAIM, LIST, CUSTOM } request;
static const char *requests[] = {"place", "duplicate", "get", "claim", "list", "custom", NULL};
// What cupcaked's reply to each request holds when it has done the work.
static const char *proofs[] = {
    "\"ok\":true", "\"duplicate\":true", "\"number\":", "\"number\":", "\"number\":", "\"ok\":true"};
static const char *extra;
static long number, orders;

typedef struct {
    long sent, answered;
    double sentAt[DEEPEST];
    Inbox inbox;
} Client;

static int choose(const char *name, const char **names) {
    for (int i = 0; names[i]; i++)
        if (!strcmp(name, names[i])) return i;
    errx(2, "%s is not known; see the top of load.c", name);
}

// Writes the next request in the server's own words, and returns its length.
static size_t compose(char *out) {
    long n = request == PLACE || request == CUSTOM ? ++number : 1 + random() % number;
    if (request == CUSTOM) return sprintf(out, extra, n, 1 + n % orders * 7919 % orders);
    if (request == GET) return sprintf(out, "{\"op\":\"order.get\",\"order\":%ld}", n);
    if (request == LIST) return sprintf(out, "{\"op\":\"order.list\",\"after\":%ld,\"limit\":100}", n - 1);
    if (request == CLAIM) return sprintf(out, "{\"op\":\"kitchen.claim\"}");
    char key[40], order[320];
    sprintf(key, "%016lx-%019ld", n * 0x9E3779B97F4A7C15ul, n);
    int size = sprintf(
        order,
        "{\"items\":[{\"flavor\":\"Vanilla\",\"quantity\":%ld},"
        "{\"flavor\":\"Chocolate\",\"quantity\":%ld,\"extraFrosting\":true},{\"flavor\":\"Rainbow\",\"quantity\":2}],"
        "\"name\":\"Test Customer\",\"streetAddress\":\"%ld Example Street\",\"city\":\"Springfield\","
        "\"zip\":\"01101\",\"phone\":\"202 555 0100\"}",
        1 + n % 8, 1 + n % 7, 1 + n % 5000);
    switch (protocol) {
    case REDIS_SCRIPT:
        return sprintf(
            out, "*5\r\n$7\r\nEVALSHA\r\n$40\r\n%s\r\n$1\r\n1\r\n$36\r\n%s\r\n$%d\r\n%s\r\n", extra, key, size, order);
    case REDIS_APPEND:
        return sprintf(
            out, "*5\r\n$4\r\nXADD\r\n$6\r\norders\r\n$1\r\n*\r\n$36\r\n%s\r\n$%d\r\n%s\r\n", key, size, order);
    case BEANSTALK:
        return sprintf(out, "put 0 0 900 %d\r\n%s\r\n", size, order);
    default:
        return sprintf(out, "{\"op\":\"order.place\",\"key\":\"%s\",\"order\":%s}", key, order);
    }
}

static zmq_pollitem_t dialServer(const char *address) {
    zmq_pollitem_t line = {.events = ZMQ_POLLIN};
    if (protocol != LIBZMQ) {
        line.fd = protocol == ZMTP ? dialZMTP(address, "DEALER") : dial(address);
        return line;
    }
    static void *context;
    if (!context) context = zmq_ctx_new();
    line.socket = zmq_socket(context, ZMQ_DEALER);
    const char *secret = getenv("CLIENT_SECRET_KEY");
    char public[41];
    if (extra
        && (!secret || zmq_curve_public(public, secret)
            || zmq_setsockopt(line.socket, ZMQ_CURVE_SERVERKEY, extra, 41)
            || zmq_setsockopt(line.socket, ZMQ_CURVE_PUBLICKEY, public, 41)
            || zmq_setsockopt(line.socket, ZMQ_CURVE_SECRETKEY, secret, 41)))
        errx(2, "CURVE takes SERVER_KEY and CLIENT_SECRET_KEY in Z85");
    // One round trip keeps the handshake out of the figures.
    const char hello[] = "{\"op\":\"hello\"}";
    if (zmq_connect(line.socket, address) || zmq_send(line.socket, hello, strlen(hello), 0) < 0
        || zmq_poll(&line, 1, PATIENCE_MILLISECONDS) < 1 || zmq_recv(line.socket, public, 0, 0) < 0)
        errx(1, "no answer from %s", address);
    return line;
}

static void sendRequests(zmq_pollitem_t *line, Client *client, long count) {
    static char batch[DEEPEST * LONGEST_REQUEST], text[LONGEST_REQUEST];
    size_t size = 0;
    for (long i = 0; i < count; i++) {
        if (protocol == LIBZMQ) zmq_send(line->socket, text, compose(text), 0);
        else if (protocol == ZMTP) size += frame(batch + size, 0, text, compose(text));
        else size += compose(batch + size);
    }
    double now = microseconds();
    for (long i = 0; i < count; i++) client->sentAt[client->sent++ % DEEPEST] = now;
    if (size) transmit(line->fd, batch, size);
}

// Redis answers with a length and an id on two lines, and beanstalkd with one line.
static bool nextLines(Inbox *inbox, Span *answer) {
    char *start = inbox->bytes + inbox->start, *limit = inbox->bytes + inbox->end;
    char *end = memchr(start, '\n', limit - start);
    if (end && *start == '$') end = memchr(end + 1, '\n', limit - end - 1);
    if (!end) return false;
    *answer = (Span){start, end + 1 - start};
    inbox->start += answer->count;
    return true;
}

static bool takeAnswer(zmq_pollitem_t *line, Inbox *inbox) {
    Span answer;
    if (protocol == LIBZMQ) {
        int count = zmq_recv(line->socket, inbox->bytes, sizeof inbox->bytes, ZMQ_DONTWAIT);
        if (count < 0) return false;
        answer = (Span){inbox->bytes, count};
    } else if (!(protocol == ZMTP ? nextMessage : nextLines)(inbox, &answer)) {
        return false;
    }
    bool isRight = protocol == BEANSTALK ? contains(answer, "INSERTED")
        : protocol == REDIS_SCRIPT || protocol == REDIS_APPEND ? answer.bytes[0] == '$'
        : contains(answer, proofs[request]) && (request == DUPLICATE || !contains(answer, proofs[DUPLICATE]));
    if (!isRight) errx(1, "wrong answer: %.*s", (int)answer.count, answer.bytes);
    return true;
}

int main(int argc, char **argv) {
    if (argc < 9) errx(2, "see the top of load.c for its arguments");
    protocol = choose(argv[1], protocols);
    request = choose(argv[3], requests);
    long clientCount = atol(argv[4]), depth = atol(argv[5]), total = atol(argv[7]), sent = 0, answered = 0;
    number = atol(argv[8]);
    extra = argv[9];
    orders = atol(getenv("ORDERS") ?: "1");
    if (clientCount < 1 || total < 1 || depth < 1 || depth > DEEPEST) errx(2, "a number is out of range");
    srandom(getpid());
    Client *clients = calloc(clientCount, sizeof *clients);
    zmq_pollitem_t *lines = calloc(clientCount, sizeof *lines);
    float *waits = calloc(total, sizeof *waits);
    if (!clients || !lines || !waits) err(1, "allocate");
    for (int i = 0; i < clientCount; i++) lines[i] = dialServer(argv[2]);

    double start = microseconds(), now = start, deadline = start + atof(argv[6]) * 1e6;
    while (answered < total) {
        for (int i = 0; i < clientCount; i++) {
            long room = depth - (clients[i].sent - clients[i].answered);
            if (room > total - sent) room = total - sent;
            if (room) sendRequests(&lines[i], &clients[i], room);
            sent += room;
        }
        if (zmq_poll(lines, clientCount, PATIENCE_MILLISECONDS) < 1) errx(1, "the server stopped answering");
        for (int i = 0; i < clientCount; i++) {
            if (!lines[i].revents) continue;
            Client *client = &clients[i];
            if (protocol != LIBZMQ) receive(lines[i].fd, &client->inbox);
            while (takeAnswer(&lines[i], &client->inbox)) {
                now = microseconds();
                waits[answered++] = now - client->sentAt[client->answered++ % DEEPEST];
            }
        }
        if (now > deadline) total = sent;
    }
    summarize(waits, answered, now - start);
}
