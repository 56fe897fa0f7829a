"""Checks what a program passes to a hint, a rollout or a review."""

from math import inf
from numbers import Integral, Real

from ...bots.analysis import Candidate
from ...bots.base import Bot
from ...cext.errors import KibitzError, quoted
from ...cext.state import View


def check_amount(name: str, value: object, whole: bool = False) -> None:
    if not (isinstance(value, Integral if whole else Real) and 0 < float(value) < inf):
        raise KibitzError(
            f"{name} must be a {'whole ' * whole}number above 0, and {quoted(repr(value))} is not"
        )


def check_one_limit(**limits: float | None) -> None:
    given = {name: value for name, value in limits.items() if value is not None}
    if len(given) > 1:
        raise KibitzError(f"give {' or '.join(given)}, and not both")
    for name, value in given.items():
        check_amount(name, value, whole=name in ("nodes", "games"))


def check_bot(bot: object) -> None:
    if bot is not None and not isinstance(bot, Bot):
        raise KibitzError(f"the bot must come from make_bot, and {quoted(repr(bot))} does not")


def check_estimates(candidate: Candidate, view: View) -> None:
    if candidate.win is None and view.ruleset.core.sides > 1:
        raise KibitzError("this bot does not estimate its moves: analyse with `best` or `uct`")
