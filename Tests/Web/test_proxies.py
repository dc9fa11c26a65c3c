"""Runs Caddy and nginx on loopback, with the settings that the gateway's page in the docs gives."""

import http.client
import re
import ssl
import subprocess

import pytest
from gateway import HOLDER, reserve_port
from harness import PATIENCE, ROOT, until

PROGRAMS = ROOT / ".build/proxies/usr"


def documented_settings(language, web):
    page = (ROOT / "docs/administrator/gateway.md").read_text()
    settings = re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]
    return settings.replace("127.0.0.1:8080", f"127.0.0.1:{web.port}")


def caddy(web, port, directory):
    """Returns the command that runs Caddy, and a connection to it. TLS is off, so it requests no certificate."""
    settings = documented_settings("caddyfile", web).replace("shop.example.com", f"http://127.0.0.1:{port}")
    (directory / "Caddyfile").write_text(settings.replace("{", "{\nadmin off\ndefault_bind 127.0.0.1\n", 1))
    command = [PROGRAMS / "bin/caddy", "run", "--config", directory / "Caddyfile"]
    return command, http.client.HTTPConnection("127.0.0.1", port, PATIENCE)


def nginx(web, port, directory):
    """Returns the command that runs nginx, and a connection to it."""
    certificate = directory / "fullchain.pem"
    make_certificate = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=shop".split()
    make_certificate += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "privkey.pem", "-out", certificate]
    subprocess.run(make_certificate, cwd=directory, capture_output=True, check=True)
    site = documented_settings("nginx", web).replace("443 ssl", f"127.0.0.1:{port} ssl")
    site = site.replace("/etc/ssl/shop", str(directory))
    paths = "".join(f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    (directory / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
        f"http {{ access_log /dev/stderr; {paths}\n{site} }}"
    )
    command = [PROGRAMS / "sbin/nginx", "-e", "stderr", "-p", directory, "-c", "nginx.conf"]
    context = ssl.create_default_context(cafile=certificate)
    return command, http.client.HTTPSConnection("127.0.0.1", port, timeout=PATIENCE, context=context)


@pytest.mark.parametrize("configure", [caddy, nginx])
def test_a_proxy_logs_no_order_id_or_secret_when_the_gateway_is_down(idle, daemon, configure, tmp_path):
    order = daemon.place()

    def status():
        try:
            connection.request("GET", f"/api/orders/{order['id']}", headers=HOLDER)
            return connection.getresponse().status
        except ConnectionRefusedError:
            assert proxy.poll() is None, (tmp_path / "log").read_text()
        finally:
            connection.close()

    with reserve_port() as web_port, reserve_port() as proxy_port, open(tmp_path / "log", "a") as log:
        idle.port = web_port.getsockname()[1]
        command, connection = configure(idle.start(), proxy_port.getsockname()[1], tmp_path)
        proxy = subprocess.Popen(command, stdout=log, stderr=log, env=daemon.environment)
        try:
            assert until(status) == 200
            idle.stop()
            assert status() == 502
        finally:
            proxy.terminate()
            proxy.wait(PATIENCE)
    logged = (tmp_path / "log").read_text()
    assert order["id"] not in logged and HOLDER["Favorites-Secret"] not in logged
