// The least that a durable ZeroMQ server can do: take what has arrived, append it, sync once, and answer.
// It reads nothing of a request. Its records and replies are about as long as cupcaked's.
//
// usage: floor ENDPOINT FILE
#include "wire.h"
#include <fcntl.h>

enum { LARGEST_BATCH = 4096, RECORD = 420, REPLY = 480 };

int main(int argc, char **argv) {
    if (argc != 3) errx(2, "see the top of floor.c for its arguments");
    static char records[LARGEST_BATCH][RECORD], reply[REPLY] = "{\"ok\":true}";
    static zmq_msg_t callers[LARGEST_BATCH];
    int file = open(argv[2], O_WRONLY | O_CREAT | O_APPEND, 0600);
    void *router = zmq_socket(zmq_ctx_new(), ZMQ_ROUTER);
    if (file < 0 || zmq_bind(router, argv[1])) err(1, "start");
    for (int i = 0; i < LARGEST_BATCH; i++) zmq_msg_init(&callers[i]);
    while (true) {
        int count = 0;
        while (count < LARGEST_BATCH && zmq_msg_recv(&callers[count], router, count ? ZMQ_DONTWAIT : 0) >= 0)
            zmq_recv(router, records[count++], RECORD, 0);
        if (write(file, records, count * RECORD) != count * RECORD || fdatasync(file)) err(1, "append");
        for (int i = 0; i < count; i++) {
            zmq_msg_send(&callers[i], router, ZMQ_SNDMORE);
            zmq_send(router, reply, REPLY, 0);
        }
    }
}
