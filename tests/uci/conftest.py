import re

import pytest
from uci_process import UciProcess


@pytest.fixture(scope="session")
def shared_engine():
    """One process for all, as an interpreted start takes seconds; and how to reset it."""
    with UciProcess() as engine:
        defaults = re.findall(
            r"option name (.*) type \w+ default (\S+)", "\n".join(engine.ask("uci"))
        )
        values = {**dict(defaults), "OwnBook": "false", "Hash": "4"}
        # It says only once that depth alone gets the original search, so get that over with.
        engine.set("OwnBook", "false")
        engine.go("depth 4", "8/8/8/8/8/k7/P7/K7 w")
        yield engine, [f"setoption name {name} value {value}" for name, value in values.items()]


@pytest.fixture
def engine(shared_engine):
    """At the start position, with the parity net, no book, and otherwise the defaults."""
    engine, reset = shared_engine
    engine.ask("stop", "position startpos", *reset, "ucinewgame")
    yield engine
    assert engine.ask("stop") == [], "there was more to come"
