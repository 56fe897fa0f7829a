"""The options that an engine declares in its answer to `ugi`."""

import re
from typing import NamedTuple

from ..cext.errors import KibitzError, alternatives, quoted

SEED_RANGE = 2**31  # fits the `spin` option of any engine
WHOLE = re.compile(r"([+-]?[0-9]{1,400})(\.0*)?")


class Option(NamedTuple):
    name: str
    kind: str  # check, spin, combo, button or string
    least: int | None
    most: int | None
    choices: list[str]

    @classmethod
    def parse(cls, words: list[str]) -> "Option":
        """From the words after `option name`."""
        name, _, rest = " ".join(words).partition(" type ")
        kind, *parts = re.split(r" (default|min|max|var)(?= |$)", rest)
        fields = [(key, value.strip()) for key, value in zip(parts[::2], parts[1::2], strict=True)]
        least, most = (_whole(dict(fields).get(key, "")) for key in ("min", "max"))
        return cls(name, kind.lower(), least, most, [value for key, value in fields if key == "var"])

    def checked(self, value: str) -> str:
        """The value as the engine spells it. It raises if the engine has declared that it takes no such."""
        if self.kind == "spin":
            number = _whole(value)
            if number is not None and self._clamped(number) == number:
                return str(number)
            ends = (("from", self.least), ("up to" if self.least is None else "to", self.most))
            valid = " ".join(["valid: whole numbers", *(f"{w} {end}" for w, end in ends if end is not None)])
        else:
            choices = ["true", "false"] if self.kind == "check" else self.choices
            by_lower = {choice.lower(): choice for choice in choices}
            if not choices or value.lower() in by_lower:
                return by_lower.get(value.lower(), value)
            valid = alternatives(value, choices)
        raise KibitzError(f"the option {self.name} cannot be {quoted(value)}; {valid}")

    def seed(self, seed: int) -> int:
        """A seed within the declared range."""
        least = self._clamped(0)
        return least + seed % max(1, self._clamped(least + SEED_RANGE - 1) - least + 1)

    def _clamped(self, number: int) -> int:
        number = number if self.least is None else max(number, self.least)
        return number if self.most is None else min(number, self.most)


def _whole(text: str) -> int | None:
    return int(found[1]) if (found := WHOLE.fullmatch(text)) else None
