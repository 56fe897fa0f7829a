"""When a missed exercise comes back: spaced repetition, in Leitner's boxes."""

from collections.abc import Mapping
from datetime import date, timedelta

WAITS = (1, 3, 7, 21)  # days after a miss, and after each success in a row since

# For each day with a try: whether the exercise was solved without a wrong try, a nudge or the answer.
Days = Mapping[date, bool]


def merged(one: Days, other: Days) -> dict[date, bool]:
    return {day: one.get(day, True) and other.get(day, True) for day in sorted({*one, *other})}


def due_on(days: Days) -> date | None:
    """None if it was never missed, or is learnt. Solving it before it is due proves nothing."""
    due, successes = None, 0
    for day, solved in sorted(days.items()):
        if solved and (due is None or day < due):
            continue
        successes = successes + 1 if solved else 0
        due = day + timedelta(WAITS[successes]) if successes < len(WAITS) else None
    return due
