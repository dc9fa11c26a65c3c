import json
import subprocess
import tempfile

import pytest
from browser import Chromium
from cards import CardShop
from counter import Counter
from gateway import CATALOG, Gateway, reserve_port
from harness import Daemon
from stripe_stand_in import StandIn


@pytest.fixture
def idle():
    """A gateway and its daemon, neither of them started."""
    with tempfile.TemporaryDirectory(prefix="cupcaked-") as directory:
        daemon = Daemon(directory, {"resortsFile": "resorts.json"})
        (daemon.directory / "resorts.json").write_text(json.dumps(CATALOG))
        gateway = Gateway(daemon)
        yield gateway
        daemon.kill()
        if gateway.process:
            assert gateway.stop() == 0, gateway.log


@pytest.fixture
def daemon(idle):
    return idle.daemon.start()


@pytest.fixture
def web(idle, daemon):
    return idle.start()


@pytest.fixture
def stand_in():
    stripe = StandIn()
    yield stripe
    stripe.close()


@pytest.fixture
def shop(idle, stand_in):
    """A shop that takes cards, not yet started. Its gateway's port is known, since Stripe must be told it."""
    with reserve_port() as holder:
        idle.port = holder.getsockname()[1]
        yield CardShop(idle, stand_in)


@pytest.fixture
def preload(tmp_path):
    """Compiles C source to a library, and returns its path for LD_PRELOAD."""

    def compile_library(source):
        library = tmp_path / "preload.so"
        subprocess.run(["gcc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source, text=True, check=True)
        return str(library)

    return compile_library


@pytest.fixture(scope="session")
def chromium():
    browser = Chromium()
    yield browser
    browser.driver.quit()


@pytest.fixture
def page(chromium, web):
    """A browser with no cookies or stored data. A script's error or a breach of the content policy fails the test."""
    chromium.origin = web.url
    yield chromium
    assert chromium.reset() == []


@pytest.fixture
def counter(page, web):
    return Counter(page, web)
