import gzip
import json
import os
import re
import subprocess
import urllib.request

import zmq
from gateway import PROGRAM, STAFF
from harness import ORDER, PATIENCE, ROOT


def test_it_answers_503_without_a_daemon_and_recovers_by_itself(idle):
    web, daemon, key = idle.start(), idle.daemon, {"Idempotency-Key": "once"}
    assert web.get("/healthz").refusal == (503, "unavailable")
    assert web.get("/").status == 200
    daemon.start()
    placed = web.place(ORDER, key).json
    daemon.kill()
    assert web.place(ORDER, key).refusal == (503, "unavailable")
    daemon.start()
    assert web.place(ORDER, key).json == placed
    assert daemon.endpoint in web.log and "answers again" in web.log
    assert ORDER["name"] not in web.log and placed["id"] not in web.log


def test_a_bad_start_says_what_to_do(web):
    directory = web.daemon.directory
    (directory / "short").write_text("secret")
    for arguments, code, words in [
        (["--help"], 0, "Usage:"),
        (["--port", "80"], 2, "--help"),
        (["--token-file"], 2, "needs a value"),
        (["--orders-per-minute=0"], 2, "from 1 to"),
        (["--token-file", directory / "none"], 78, "No such file"),
        (["--token-file", directory / "short"], 78, "16 to 256"),
        (["--token-file", "/dev/zero"], 78, "larger than 4096 bytes"),
        (["--listen", "8080"], 78, "HOST:PORT"),
        (["--endpoint", "nonsense"], 78, "nonsense"),
        ([], 78, "already in use"),
    ]:
        command, environment = web.command(*arguments), web.daemon.environment
        result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE)
        assert result.returncode == code and words in result.stdout + result.stderr, result


def test_options_count_when_a_preloaded_library_calls_setenv(idle, preload):
    # The call must come before Swift's runtime starts. A constructor is too late for a debug build, which loads the
    # runtime as a shared library, so the call is made from the first malloc.
    library = preload(
        """
        #include <stdlib.h>

        extern char **environ;
        void *__libc_malloc(size_t);

        void *malloc(size_t size) {
            static int is_set;
            if (environ && !is_set) {
                is_set = 1;
                setenv("SET_BEFORE_MAIN", "1", 1);
            }
            return __libc_malloc(size);
        }
        """
    )
    environment = idle.daemon.environment | {"LD_PRELOAD": library}
    # A gateway that missed its options would serve on its default port. This endpoint makes it exit instead.
    environment["CUPCAKE_ENDPOINT"] = "nonsense"
    for arguments, code, words in [(["--help"], 0, "Usage:"), (["--token-file", ""], 2, "the path of a file")]:
        command = idle.command(*arguments)
        result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE)
        assert result.returncode == code and words in result.stdout + result.stderr, result


def test_a_full_standard_error_holds_up_neither_requests_nor_a_stop(idle, daemon):
    reader, writer = os.pipe()
    with open(reader) as log, open(writer, "wb", buffering=0) as pipe:
        idle.spawn(idle.command(), stderr=pipe)
        idle.port = int(re.search(r":(\d+)/", log.readline())[1])
        assert idle.get("/healthz").status == 200
        # Opening the pipe again gives a non-blocking descriptor, and leaves the gateway's as it is.
        with open(os.open(f"/proc/self/fd/{writer}", os.O_WRONLY | os.O_NONBLOCK), "wb", buffering=0) as filler:
            while filler.write(b"x"):
                pass
        daemon.kill()
        assert idle.get("/healthz").refusal == (503, "unavailable")
        assert idle.stop() == 0


def test_it_has_the_daemons_version(web, daemon):
    printed = subprocess.run(web.command("--version"), capture_output=True, text=True, check=True).stdout
    assert printed == f"cupcake-web {daemon.ok('hello')['version']}\n"


def test_it_writes_its_own_manual_page(idle):
    manual = subprocess.check_output([PROGRAM, "manual"], env=idle.environment, text=True)
    assert manual.startswith(".TH CUPCAKE-WEB 8") and "unpaid" in manual


def test_it_offers_named_routes_only(web):
    assert web.ask("POST", "/api/order.list", {}, STAFF).refusal == (404, "not_found")
    for target, allowed in [("/api/cupcakes", "POST"), ("/api/session", "GET, HEAD, POST, DELETE")]:
        reply = web.ask("PATCH", target)
        assert (reply.refusal, reply.headers["Allow"]) == ((405, "unknown_op"), allowed)
    for target in ["/nowhere", "/../Package.swift", "/shared/layout.html", "/%00", "/%ff"]:
        reply = web.get(target)
        assert reply.status == 404 and "no such page" in reply.text
    assert web.ask("HEAD", "/healthz").status == 200


def test_files_are_built_in_under_a_strict_policy(web):
    pages = ROOT / "Sources/cupcake-web/Pages"
    files = [file.relative_to(pages) for file in pages.rglob("*.*") if file.suffix != ".html"]
    assert {file.parts[0] for file in files} == {"shared", "shop", "counter", "resorts", "settings"}
    for file in files:
        assert web.get(f"/{file}").text == (pages / file).read_text()
    for target in ["/", "/nowhere", "/api/menu"]:
        policy = web.get(target).headers["Content-Security-Policy"]
        assert {source for rule in policy.split("; ") for source in rule.split()[1:]} == {
            "'none'",
            "'self'",
            "'script'",
        }


def test_entity_tags_are_compared_weakly(web):
    tag = web.get("/").headers["ETag"]
    for header in [tag, f"W/{tag}", f'"other", W/{tag} , W/"another"', "*"]:
        assert web.get("/", {"If-None-Match": header}).status == 304, header
    for header in ['"other"', 'W/"other"', tag.strip('"'), ""]:
        assert web.get("/", {"If-None-Match": header}).status == 200, header


def test_it_reaches_a_remote_daemon_with_a_staff_key(idle):
    daemon = idle.daemon
    (server, server_secret), (client, client_secret) = ([key.decode() for key in zmq.curve_keypair()] for _ in range(2))
    (daemon.directory / "secret").write_text(server_secret + "\n")
    (daemon.directory / "clients").write_text(json.dumps([{"name": "web", "role": "staff", "publicKey": client}]))
    (daemon.directory / "profile").write_text(json.dumps({"serverKey": server, "secretKey": client_secret}))
    anywhere = ["tcp://127.0.0.1:*"]
    security = {"secretKeyFile": "secret", "clientsFile": "clients"}
    daemon.configure({"listen": anywhere, "feed": anywhere, "security": security})
    daemon.endpoint = re.search(r"tcp://127.0.0.1:\d+", daemon.start().log)[0]
    daemon.environment["CUPCAKE_PROFILE"] = str(daemon.directory / "profile")
    stream = idle.start().get("/api/events/orders", STAFF)
    assert stream.event()["orders"] == []
    assert idle.place(ORDER).status == 201
    assert stream.event()["event"] == "placed"


def test_a_script_is_compressed_only_for_a_client_that_accepts_that(web):
    def fetch(encodings):
        asked = urllib.request.Request(web.url + "/shared/api.js", headers={"Accept-Encoding": encodings})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(asked) as response:
            return response.read()

    plain = web.get("/shared/api.js").text.encode()
    assert gzip.decompress(fetch("br, GZip;q=0.5")) == plain
    assert fetch("gzip; q=0, identity") == plain
