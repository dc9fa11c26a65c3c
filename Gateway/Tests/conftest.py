import json
import tempfile

import pytest
from browser import Browser
from gateway import CATALOG, Gateway
from harness import Daemon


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


@pytest.fixture(scope="session")
def chromium():
    browser = Browser()
    yield browser
    browser.driver.quit()


@pytest.fixture
def page(chromium, web):
    """A browser that remembers nothing. A script's error or a breach of the content policy fails the test."""
    chromium.origin = web.url
    yield chromium
    assert chromium.reset() == []
