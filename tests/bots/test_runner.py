from math import inf
from threading import Event, current_thread, main_thread
from time import perf_counter, sleep

import pytest

from kibitz.bots.analysis import Limits
from kibitz.bots.base import Request
from kibitz.bots.runner import Run
from kibitz.bots.timeman import Allowance
from kibitz.engine import load


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_thread_ends_quietly_if_the_search_is_called_off_between_two_of_its_slices():
    between_slices = Event()

    class SlowStop(Event):
        def is_set(self):
            if current_thread() is not main_thread():
                between_slices.set()
                sleep(0.2)
            return False

    class Interrupted:
        def run(self, count, seconds):
            between_slices.wait()
            raise KeyboardInterrupt

    class Idle:
        def run(self, count, seconds):
            return count

    request = Request(load("pig").start().view(0), stop=SlowStop())
    run = Run(request, Limits(infinite=True), Allowance(inf, inf), perf_counter())
    with pytest.raises(KeyboardInterrupt):
        run.finish([Interrupted(), Idle()], summarize=None)
