import _thread
import contextlib
import signal
import threading

import pytest

SEVEN_GAMES = ["chinese-checkers", "super-chinese-checkers", "halma", "ugolki", "pyramid", "salta", "conspirators"]
MORE_SEATS = ["halma,players=4,teams=2", "chinese-checkers,players=6,teams=3", "chinese-checkers,armies=3"]


@pytest.fixture(params=[*SEVEN_GAMES, *MORE_SEATS, "chinese-checkers,players=1"])
def rules(request):
    return request.param


@pytest.fixture
def ctrl_c():
    """A block that Ctrl-C must end, soon after it begins."""
    # A shell starts its background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    @contextlib.contextmanager
    def block():
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.1, _thread.interrupt_main).start()
            yield

    return block
