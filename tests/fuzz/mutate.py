"""Small changes to sound input: to the words of a text, to the values of a tree, and to bytes."""

import re
from collections import defaultdict

WORD = re.compile(r"[A-Za-z]+|[0-9]+|.", re.DOTALL)
PHRASE = re.compile(r"[^\s,]+|.", re.DOTALL)
EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 20, 21, 30, 40, 41, 63, 64, 99, 127, 128, 255, 256, 999, 1000]
HUGE = [-1, 65535, 65536, 2**31 - 1, 2**31, 2**32, 2**63 - 1, 2**63, 2**64 - 1, -(2**63)]
ODD_NUMBERS = ["1e9", "0.5", "nan", "inf", "+1", "007", "1_0", "\u0663", "\xb2", "9" * 30]
ODD_NUMBERS += ["9" * 5000, "0x" + "f" * 5000, "{" + "a." * 1500 + "a = 1}"]
ODD_TEXT = [
    *" \t\n\r\0\x1b,:;=.#*?%+-&>()[]{}\"'\\",
    *("", "%00", "%FF", "%20", "\xa0", "\ufeff", "\u2028", "\u0130", "\xdf", "\U0001f407", "[/]", "[" * 2000),
]
ODD_VALUES = [None, True, False, "", "?", "-", [], {}, [[]], 0.5, float("nan"), float("inf"), {"x": 1}]


def several(rng):
    """Mostly one change, which a parser is likeliest to accept."""
    return range(rng.choice([1, 1, 1, 1, 2, 2, 3, 6]))


def number(rng, old):
    return rng.choice([old - 1, old + 1, rng.randrange(10), rng.choice(EDGES), rng.choice(EDGES + HUGE)])


class Texts:
    """Changes texts with the words of its samples."""

    def __init__(self, samples):
        self.samples = list(samples)
        joined = " ".join(self.samples)
        self.words = sorted(set(re.findall("[A-Za-z]+", joined))) or ["x"]
        self.phrases = sorted(set(PHRASE.findall(joined))) or ["x"]

    def make(self, rng):
        return self.changed(rng, rng.choice(self.samples))

    def changed(self, rng, text):
        for _ in several(rng):
            text = self._change(rng, text)
        return text

    def _change(self, rng, text):
        pattern, stock = rng.choice([(WORD, self.words), (PHRASE, self.phrases)])
        parts = pattern.findall(text) or [""]
        at, other = rng.randrange(len(parts)), rng.randrange(len(parts))
        match rng.randrange(12):
            case 0:
                del parts[at : at + rng.choice([1, 1, 2, 8])]
            case 1:
                parts[at:at] = parts[at : at + rng.randint(1, 4)] * rng.choice([1, 1, 2, 5, 40])
            case 2:
                parts[at], parts[other] = parts[other], parts[at]
            case 3:
                parts[at : at + rng.randrange(2)] = [rng.choice(ODD_TEXT)]
            case 4:
                donor = pattern.findall(rng.choice(self.samples))
                parts[at:] = donor[rng.randint(0, len(donor)) :]
            case 5:
                parts[at] = parts[at].swapcase()
            case _:
                at = rng.choice([i for i, part in enumerate(parts) if part[-1:].isalnum()] or [at])
                parts[at] = _another(rng, parts[at], stock)
        return "".join(parts)


def _another(rng, word, stock):
    if not re.fullmatch("[0-9]{1,20}", word):
        return rng.choice(stock)
    return str(number(rng, int(word))) if rng.randrange(8) else rng.choice(ODD_NUMBERS)


def places(tree, path=()):
    """The path to every value below the root."""
    items = tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else ()
    for key, value in items:
        yield (*path, key)
        yield from places(value, (*path, key))


def copied(tree):
    if isinstance(tree, dict):
        return {key: copied(value) for key, value in tree.items()}
    return [copied(value) for value in tree] if isinstance(tree, list | tuple) else tree


def _holder(tree, path):
    for key in path[:-1]:
        tree = tree[key]
    return tree


def _role(path):
    """Paths that differ only in a number (a seat, a card's id, a place in a list) hold like values."""
    return re.sub(r"[0-9]+", "", repr(path))


class Trees:
    """Changes nested dicts and lists, mostly with what its samples have in a like place."""

    def __init__(self, samples, phrases=()):
        self.samples = [copied(sample) for sample in samples]
        self.paths = [list(places(sample)) for sample in self.samples]
        self.roles, self.alike = {}, defaultdict(list)
        for sample, paths in zip(self.samples, self.paths, strict=True):
            for path in paths:
                self.roles[path] = _role(path)
                self.alike[self.roles[path]].append(_holder(sample, path)[path[-1]])
        values = (value for values in self.alike.values() for value in values)
        self.texts = Texts(sorted({"x", *phrases, *(value for value in values if isinstance(value, str))}))

    def make(self, rng):
        index = rng.randrange(len(self.samples))
        tree = copied(self.samples[index])
        for _ in several(rng):
            # A field that the sample leaves out comes from another sample.
            paths = self.paths[index] if rng.randrange(5) else rng.choice(self.paths)
            path = rng.choice(paths)
            if len(path) > 1 and not rng.randrange(3):  # long lists would get nearly all the changes
                path = path[:-1]
            self._change(rng, tree, path, paths)
        return tree

    def _change(self, rng, tree, path, paths):
        role, kind = self.roles[path], rng.randrange(12)
        holder, key = _found(tree, path), path[-1]
        if holder is None:
            return
        old = holder.get(key) if isinstance(holder, dict) else holder[key]
        if kind < 2:
            holder.pop(key, None) if isinstance(holder, dict) else holder.pop(key)
        elif kind == 2 and isinstance(holder, list):
            holder[key:key] = [copied(rng.choice(self.alike[role])) for _ in range(rng.choice([1, 1, 3, 20]))]
        else:
            holder[key] = self._value(rng, old, role)
        if kind in (1, 3, 4):  # the same change in all like places reaches the limits of a table
            others = [each for each in paths if self.roles[each] == role and each != path]
            for other in others if kind != 4 else rng.sample(others, min(1, len(others))):
                _repeat(_found(tree, other), other[-1], kind, old if kind == 4 else _value_at(holder, key))

    def _value(self, rng, old, role):
        kind = rng.randrange(12)
        if kind == 0:
            return copied(rng.choice(ODD_VALUES))
        if kind < 6 or not isinstance(old, int | float | str | bytes):
            return copied(rng.choice(self.alike[role]))
        if isinstance(old, bool):
            return not old
        if isinstance(old, bytes):
            return changed_bytes(rng, old)
        if isinstance(old, str):
            return self.texts.changed(rng, old) if kind > 6 else rng.choice(self.texts.samples)
        return number(rng, old)


def _found(tree, path):
    """The dict or list in which the path ends, unless an earlier change has taken it away."""
    try:
        holder = _holder(tree, path)
    except (KeyError, IndexError, TypeError):
        return None
    if isinstance(path[-1], int):
        return holder if isinstance(holder, list) and path[-1] < len(holder) else None
    return holder if isinstance(holder, dict) else None


def _value_at(holder, key):
    return holder.get(key) if isinstance(holder, dict) else holder[key] if key < len(holder) else None


def _repeat(holder, key, kind, value):
    if kind == 1 and isinstance(holder, dict):
        holder.pop(key, None)
    elif kind != 1 and holder is not None:
        holder[key] = copied(value)


def changed_bytes(rng, data):
    data = bytearray(data)
    for _ in several(rng):
        at = rng.randrange(min(len(data), rng.choice([16, 256, 1 << 30])) + 1)
        size = rng.choice([1, 1, 2, 4, 512])
        match rng.randrange(6):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + size]
            case 2:
                data[at:at] = data[at : at + size]
            case 3:
                data[at : at + size] = bytes([rng.choice([0, 0x41, 0x7F, 0x91, 0xC1, 0xFF])]) * size
            case _:
                data[at : at + size] = rng.randbytes(size)
    return bytes(data)
