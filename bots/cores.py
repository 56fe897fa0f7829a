"""How many cores this process may use."""

import os
import sys

WINDOWS_POOL = 61  # Windows waits on at most 63 handles at once, and a process pool needs two of its own


def local_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def pool_size(jobs: int) -> int:
    """The most workers, up to `jobs`, that a process pool can hold."""
    return min(jobs, WINDOWS_POOL) if sys.platform == "win32" else jobs
