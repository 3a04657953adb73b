import threading
import time

import pytest

from app.db.errors import UnavailableError
from app.db.group_commit import Writers


def test_a_long_queue_that_moves_turns_nobody_away():
    writers, served = Writers(1, timeout=0.5), []

    def write():
        with writers.turn():
            time.sleep(0.02)
            served.append(True)

    threads = [threading.Thread(target=write) for _ in range(50)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(served) == 50


def test_a_queue_that_stands_still_does():
    writers = Writers(1, timeout=0.05)
    with writers.turn(), pytest.raises(UnavailableError), writers.turn():
        pass
