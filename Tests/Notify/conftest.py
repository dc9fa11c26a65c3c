import contextlib
import ssl
import subprocess
import tempfile
from types import SimpleNamespace

import pytest
from harness import Daemon
from notifier import Notifier
from receivers import MailServer, WebhookReceiver


@pytest.fixture
def idle():
    """A notifier and its daemon, neither of them started."""
    with tempfile.TemporaryDirectory(prefix="cupcaked-") as directory:
        notifier = Notifier(Daemon(directory))
        yield notifier
        if notifier.process:
            notifier.kill()
            print(notifier.log)
        notifier.daemon.kill()


@pytest.fixture
def daemon(idle):
    return idle.daemon.start()


@pytest.fixture
def notifier(idle, daemon):
    """A notifier that is yet to be configured and started, and whose daemon runs."""
    return idle


@pytest.fixture
def serving():
    """Closes the servers that are given to it when the test ends."""
    with contextlib.ExitStack() as stack:
        yield lambda server: stack.enter_context(contextlib.closing(server))


@pytest.fixture
def receiver(serving):
    return serving(WebhookReceiver())


@pytest.fixture
def mail(serving):
    return serving(MailServer())


@pytest.fixture(scope="session")
def tls(tmp_path_factory):
    """A server's context, and the self-signed certificate for 127.0.0.1 that it presents."""
    key, certificate = (tmp_path_factory.mktemp("tls") / name for name in ["key.pem", "certificate.pem"])
    options = "-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    options += " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", "req", *options.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return SimpleNamespace(context=context, certificate=str(certificate))
