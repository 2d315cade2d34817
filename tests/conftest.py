import os
import signal
from pathlib import Path

import pytest

# A developer's own settings must not reach the engines under test.
for name in ("PAWNSTAR_EVALFILE", "PAWNSTAR_THREADS", "PAWNSTAR_BENCH_DEBUG"):
    os.environ.pop(name, None)
# A shell starts a background job deaf to Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def data():
    """The folder of other people's files, which are not in the repository."""
    folder = os.environ.get("PAWNSTAR_TEST_DATA")
    if not folder:
        pytest.skip("PAWNSTAR_TEST_DATA does not name the folder of third-party test files")
    return Path(folder).absolute()


@pytest.fixture(scope="session")
def parity_weights():
    from pawnstar.nnue.original.parity import parity_weights

    return parity_weights()


@pytest.fixture(scope="session", params=["Chromium", "Firefox"])
def browser(request, tmp_path_factory):
    import browser as browsers

    kind = getattr(browsers, request.param)
    if kind.program is None or os.name != "posix":
        pytest.skip(f"{request.param} is not installed")
    browser = kind(tmp_path_factory.mktemp("browser"))
    yield browser
    browser.close()
