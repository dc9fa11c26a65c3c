import contextlib
import subprocess
import tempfile

import pytest
from harness import ROOT, Daemon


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


@pytest.fixture(scope="session")
def fault_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("faults") / "faults.so"
    subprocess.run(["clang", "-shared", "-fPIC", ROOT / "Tests/EndToEnd/faults.c", "-o", library], check=True)
    return library


@pytest.fixture
def fault(shop, fault_library):
    """Starts the shop's daemon, whose disk then has a fault from faults.c within `with fault(NAME)`."""
    shop.start(LD_PRELOAD=str(fault_library), FAULTS=str(shop.directory))

    @contextlib.contextmanager
    def turned_on(name):
        (shop.directory / name).touch()
        yield
        (shop.directory / name).unlink()

    return turned_on
