import pytest

from tests.engine.ugi.client import Client


@pytest.fixture(scope="module")
def process():
    with Client() as client:
        yield client


@pytest.fixture
def engine(process):
    """A running engine that plays connect four with `uct`. It is shared, since starting one is slow."""
    options = {"Game": "connect-four", "Bot": "uct", "MultiPV": 1, "SearchSeed": 0, "Threads": 1, "Hash": 16}
    process.send("stop", *(f"setoption name {name} value {value}" for name, value in options.items()))
    process.send("uginewgame", "query fen")
    process.until("response connect-four")
    return process
