// Like fanout.c, for a customer with a key: libzmq's own sockets over CURVE. Each subscriber opens a sealed change.
//
// usage: fanout_curve REQUEST_ENDPOINT FEED_ENDPOINT SUBSCRIBERS CHANGES TOPIC [FAVORITES_KEY]
// The environment has SERVER_KEY and CLIENT_SECRET_KEY, in Z85.
#include "wire.h"
#include <sodium.h>

enum { BASE64 = sodium_base64_VARIANT_ORIGINAL };

static void *context, **subscribers;
static int count;
static unsigned char key[crypto_secretbox_KEYBYTES];

static void *dialCurve(int type, const char *endpoint) {
    void *socket = zmq_socket(context, type);
    const char *server = getenv("SERVER_KEY"), *secret = getenv("CLIENT_SECRET_KEY");
    char public[41];
    int patience = PATIENCE_MILLISECONDS;
    if (!socket || !server || !secret || zmq_curve_public(public, secret)
        || zmq_setsockopt(socket, ZMQ_CURVE_SERVERKEY, server, 41)
        || zmq_setsockopt(socket, ZMQ_CURVE_PUBLICKEY, public, 41)
        || zmq_setsockopt(socket, ZMQ_CURVE_SECRETKEY, secret, 41)
        || zmq_setsockopt(socket, ZMQ_RCVTIMEO, &patience, sizeof patience) || zmq_connect(socket, endpoint))
        errx(2, "cannot connect to %s with SERVER_KEY and CLIENT_SECRET_KEY", endpoint);
    return socket;
}

// Receives one frame as text.
static void take(void *socket, char text[static 1024]) {
    int size = zmq_recv(socket, text, 1023, 0);
    if (size < 0 || size > 1023) errx(1, "a message never came, or was too long");
    text[size] = 0;
}

// Replaces a message that has a sealed change by that change.
static void unseal(char *text) {
    char label[] = "\"sealed\":\"", *start = strstr(text, label);
    if (!start) return;
    start += strlen(label);
    unsigned char bytes[1024];
    size_t size, overhead = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES;
    if (sodium_base642bin(bytes, sizeof bytes, start, strcspn(start, "\""), NULL, &size, NULL, BASE64)
        || size < overhead
        || crypto_secretbox_open_easy(
            (unsigned char *)text, bytes + crypto_secretbox_NONCEBYTES, size - crypto_secretbox_NONCEBYTES, bytes, key))
        errx(1, "a change cannot be opened");
    text[size - overhead] = 0;
}

// Returns once every subscriber has had a message with this text.
static void awaitAll(const char *wanted) {
    char text[1024];
    for (int i = 0; i < count; i++) {
        do {
            take(subscribers[i], text);
            take(subscribers[i], text);
            unseal(text);
        } while (!strstr(text, wanted));
    }
}

int main(int argc, char **argv) {
    if (argc < 6 || sodium_init() < 0) errx(2, "see the top of fanout_curve.c for its arguments");
    bool isSealed = argc > 6;
    if (isSealed
        && sodium_base642bin(key, sizeof key, argv[6], strlen(argv[6]), NULL, NULL, NULL, BASE64))
        errx(2, "FAVORITES_KEY must be in base64");
    count = atoi(argv[3]);
    int changes = atoi(argv[4]);
    float *waits = calloc(changes, sizeof *waits);
    subscribers = calloc(count, sizeof *subscribers);
    if (!waits || !subscribers) err(1, "allocate");
    context = zmq_ctx_new();
    zmq_ctx_set(context, ZMQ_MAX_SOCKETS, count + 10);
    for (int i = 0; i < count; i++) {
        subscribers[i] = dialCurve(ZMQ_SUB, argv[2]);
        zmq_setsockopt(subscribers[i], ZMQ_SUBSCRIBE, argv[5], strlen(argv[5]));
    }
    void *caller = dialCurve(ZMQ_DEALER, argv[1]);
    awaitAll("heartbeat");

    const char *signs[2][2] = {{"added", "removed"}, {"true", "false"}};
    char text[1024];
    double start = microseconds();
    for (int i = 0; i < changes; i++) {
        int size = sprintf(text, "{\"op\":\"favorites.%s\",\"resort\":\"example\"}", i % 2 ? "remove" : "add");
        double sentAt = microseconds();
        zmq_send(caller, text, size, 0);
        take(caller, text);
        if (!strstr(text, "\"changed\":true")) errx(1, "wrong answer: %s", text);
        awaitAll(signs[isSealed][i % 2]);
        waits[i] = microseconds() - sentAt;
    }
    summarize(waits, changes, microseconds() - start);
}
