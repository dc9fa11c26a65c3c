import tempfile

import pytest
from harness import Daemon


@pytest.fixture
def shop():
    """A daemon that has not been started. Its directory is short, as a socket's path must be."""
    with tempfile.TemporaryDirectory(prefix="cupcaked-") as directory:
        daemon = Daemon(directory)
        yield daemon
        daemon.kill()


@pytest.fixture
def daemon(shop):
    return shop.start()
