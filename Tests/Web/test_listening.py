import http.client
import subprocess

import pytest
from harness import PATIENCE


@pytest.fixture
def hosts(idle):
    """The environment in which `localhost` has two loopback addresses, one of them listed twice."""
    file = idle.daemon.directory / "hosts"
    file.write_text("127.0.0.2 localhost\n127.0.0.1 localhost\n127.0.0.2 localhost\n")
    return {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_HOSTS": str(file)}


def test_a_host_name_is_served_on_each_of_its_addresses(idle, hosts):
    web = idle.start("--listen", "localhost:0", **hosts)
    for address in ["127.0.0.1", "127.0.0.2"]:
        connection = http.client.HTTPConnection(address, web.port, PATIENCE)
        connection.request("GET", "/api")
        assert connection.getresponse().status == 200
        connection.close()


def test_a_host_name_is_refused_if_the_port_is_taken_on_one_of_its_addresses(web, hosts):
    command = web.command("--listen", f"localhost:{web.port}")
    result = subprocess.run(command, env=web.daemon.environment | hosts, capture_output=True, timeout=PATIENCE)
    assert result.returncode == 78 and b"already in use" in result.stderr


def test_the_listener_stays_open_until_libmicrohttpd_has_stopped(idle, daemon, preload):
    library = preload(
        r"""
        #define _GNU_SOURCE
        #include <dlfcn.h>
        #include <fcntl.h>
        #include <stdio.h>

        static int listener = -1;

        int MHD_quiesce_daemon(void *daemon) {
            int (*real)(void *) = dlsym(RTLD_NEXT, "MHD_quiesce_daemon");
            return listener = real(daemon);
        }

        void MHD_stop_daemon(void *daemon) {
            void (*real)(void *) = dlsym(RTLD_NEXT, "MHD_stop_daemon");
            real(daemon);
            fprintf(stderr, "stopped with the listener %s\n", fcntl(listener, F_GETFD) < 0 ? "closed" : "open");
        }
        """
    )
    web = idle.start(LD_PRELOAD=library)
    stream = web.get("/api/events/sandwiches")
    stream.snapshot()
    assert web.stop() == 0
    assert "stopped with the listener open" in web.log
