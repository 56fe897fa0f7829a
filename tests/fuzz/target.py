"""What the fuzzer knows of one parser."""

import json
from functools import cached_property

from tests.fuzz.mutate import Texts, changed_bytes


class Target:
    guides = ()  # the parser's source files, by the start of their paths: their coverage guides the search
    share = 1  # of the inputs that a run gives to each target
    errors = "replace"  # a file is decoded so; an argument of a command may hold surrogates

    def make(self, rng):
        """A sound input with a few changes, as bytes."""
        return self.changed(rng, rng.choice(self.texts.samples).encode())

    def take(self, data):
        """Parses an input. It may give a function of a random generator that uses what was parsed."""
        raise NotImplementedError

    def shortcuts(self):
        """Patches with which a long run saves work that is no part of this parser."""
        return []

    @cached_property
    def texts(self):
        return Texts(self.samples())

    def samples(self):
        raise NotImplementedError

    def changed(self, rng, data):
        return self.texts.changed(rng, data.decode(errors="replace")).encode()

    def text(self, data):
        return data.decode(errors=self.errors)


class BinaryTarget(Target):
    def changed(self, rng, data):
        return changed_bytes(rng, data)


def chosen(options, data):
    """The first byte of an input picks one of the options, and the rest is for the parser."""
    return options[data[0] % len(options) if data else 0], data[1:]


class ChoosingTarget(Target):
    """Its inputs start with a byte for `chosen`."""

    def changed(self, rng, data):
        return data[:1] + super().changed(rng, data[1:])


def toml(tree):
    def value(item):
        if isinstance(item, dict):
            return "{" + ", ".join(pairs(item)) + "}"
        if isinstance(item, list):
            return "[" + ", ".join(value(each) for each in item if each is not None) + "]"
        return str(item) if isinstance(item, float) else json.dumps(item, ensure_ascii=False)

    def pairs(table):
        return (f"{json.dumps(key)} = {value(item)}" for key, item in table.items() if item is not None)

    return "\n".join(pairs(tree)) + "\n"
