// A bare libzmq publisher: it answers each request and broadcasts a favorite's change, and stores nothing.
//
// usage: publisher REQUEST_ENDPOINT FEED_ENDPOINT SUBSCRIBERS
// With SERVER_SECRET_KEY in the environment it speaks CURVE, and admits any key.
#include "wire.h"

static void publish(void *feed, const char *event) {
    char topic[] = "favorites/shared/", text[160];
    int size = sprintf(
        text, "{\"event\":\"%s\",\"user\":\"shared\",\"resort\":\"example\",\"epoch\":\"%026d\",\"version\":1}",
        event, 0);
    zmq_send(feed, topic, strlen(topic), ZMQ_SNDMORE);
    zmq_send(feed, text, size, 0);
}

int main(int argc, char **argv) {
    if (argc != 4) errx(2, "see the top of publisher.c for its arguments");
    void *context = zmq_ctx_new(), *router = zmq_socket(context, ZMQ_ROUTER), *feed = zmq_socket(context, ZMQ_XPUB);
    int yes = 1;
    zmq_setsockopt(feed, ZMQ_XPUB_VERBOSE, &yes, sizeof yes);
    const char *secret = getenv("SERVER_SECRET_KEY");
    int backlog = 4096;
    for (void **socket = (void *[]){router, feed, NULL}; secret && *socket; socket++) {
        zmq_setsockopt(*socket, ZMQ_BACKLOG, &backlog, sizeof backlog);
        zmq_setsockopt(*socket, ZMQ_CURVE_SERVER, &yes, sizeof yes);
        if (zmq_setsockopt(*socket, ZMQ_CURVE_SECRETKEY, secret, 41)) errx(2, "SERVER_SECRET_KEY must be in Z85");
    }
    if (zmq_bind(feed, argv[2]) || zmq_bind(router, argv[1])) err(1, "bind");
    char caller[256], ignored[1], reply[] = "{\"ok\":true,\"changed\":true}";
    for (int left = atoi(argv[3]); left > 0; left--) zmq_recv(feed, ignored, 0, 0);
    publish(feed, "heartbeat");
    for (bool isAdded = true;; isAdded = !isAdded) {
        int size = zmq_recv(router, caller, sizeof caller, 0);
        zmq_recv(router, ignored, 0, 0);
        zmq_send(router, caller, size, ZMQ_SNDMORE);
        zmq_send(router, reply, strlen(reply), 0);
        publish(feed, isAdded ? "added" : "removed");
    }
}
