"""Reads a line of typed words as moves: a row of cards, or a whole turn."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..cext.errors import KibitzError, alternatives, quoted
from ..cext.state import State
from .matching import Menu, words_of

DECLINING = ("done", "skip", "pass", "decline", "stop", "no")  # moves that go without saying
MAX_LINE = 4000  # characters
MAX_TRIES = 3000  # positions that the reading of one line may visit

Phrases = tuple[tuple[str, ...], ...]  # the parts of a line between its commas, each split at its spaces


class Reading(NamedTuple):
    moves: list[str]  # what was understood, up to the first phrase that was not
    complaint: str = ""  # what is wrong with that phrase


def read_entry(
    state: State,
    line: str,
    unseen: Callable[[State], bool] = lambda state: False,
    ours: Callable[[State], bool] = lambda state: True,
) -> Reading:
    """The moves that the line means.

    `unseen` tells whether the next event is hidden from whoever types, so that the line leaves it out, and
    `ours` whether the line may go on to that event at all.
    """
    if len(line) > MAX_LINE:
        raise KibitzError(f"the line is longer than {MAX_LINE} characters")
    parts = (tuple(part.split()) for part in re.split(r"(?i)[,;|]|\bthen\b|\s/\s", line))
    phrases = tuple(part for part in parts if part)
    reader = _Reader(state, unseen, ours)
    for reordering in (False, True):
        reader.tries, reader.reordering = 0, reordering
        moves = reader.read(state, phrases, True)
        if moves is not None:
            return Reading(moves)
    return Reading(reader.understood, reader.complaint())


class _Reader:
    """A depth-first search for moves that use up all the words."""

    def __init__(self, state: State, unseen: Callable[[State], bool], ours: Callable[[State], bool]) -> None:
        self.start, self.unseen, self.ours = state._length, unseen, ours
        self.reordering, self.tries = False, 0
        self.menus: dict[bytes, Menu] = {}
        self.understood: list[str] = []
        self.stuck: tuple[State, Phrases] | None = None  # the start of the furthest phrase that was reached
        self.furthest: tuple[State, Phrases] | None = None  # the same for the furthest word

    def menu(self, state: State) -> Menu:
        if state._data not in self.menus:
            self.menus[state._data] = Menu.of(state)
        return self.menus[state._data]

    def read(self, state: State, phrases: Phrases, at_comma: bool) -> list[str] | None:
        self.tries += 1
        if not phrases:
            return state.history[self.start :]
        if self.tries > MAX_TRIES or state._length - self.start > 300:
            return None
        if not self.reordering:
            self.note(state, phrases, at_comma)
        for move, rest, whole in self.continuations(state, phrases, at_comma):
            after = state.copy()
            after.play(move)
            if (moves := self.read(after, rest, whole)) is not None:
                return moves
        return None

    def continuations(
        self, state: State, phrases: Phrases, at_comma: bool
    ) -> Iterator[tuple[str, Phrases, bool]]:
        """Each move to try next, the words that it leaves, and whether they start at a comma."""
        if state.is_over or not self.ours(state):
            return
        if self.unseen(state):
            hidden = "*?" if state.is_chance else "?"
            yield hidden, _without(phrases, 0, int(phrases[0][0] in ("?", "*?"))), at_comma
            return
        menu = self.menu(state)
        if state.is_chance and "?" not in menu.by_token:
            phrases = _without_gaps(phrases)
        for move, count in menu.readings(phrases[0]):
            # A token such as `*F02` cannot be part of a longer name, so it ends a phrase as a comma does.
            is_token = count == 1 and phrases[0][0].lower().lstrip("*") == move.lower().lstrip("*")
            yield move, _without(phrases, 0, count), count == len(phrases[0]) or (is_token and at_comma)
        # Where a phrase fits several moves, to skip them all would not be what it meant.
        if len(menu.meant(phrases[0])) > 1:
            return
        for each in menu.choices:
            if len(menu.choices) == 1 or each.token.lower() in DECLINING:
                yield each.token, phrases, at_comma
        for index in range(1, len(phrases)) if self.reordering and not state.is_chance else ():
            for move, count in menu.readings(phrases[index]):
                yield move, _without(phrases, index, count), False

    def note(self, state: State, phrases: Phrases, at_comma: bool) -> None:
        def is_further(mark: tuple[State, Phrases] | None) -> bool:
            if mark is None or _size(phrases) < _size(mark[1]):
                return True
            return _size(phrases) == _size(mark[1]) and self.unseen(mark[0])

        if at_comma and is_further(self.stuck):
            self.stuck, self.understood = (state, phrases), state.history[self.start :]
        if is_further(self.furthest):
            self.furthest = state, phrases

    def complaint(self) -> str:
        assert self.stuck is not None and self.furthest is not None
        state, phrases = self.stuck
        if state.is_over or not self.ours(state):
            why = "the game is over" if state.is_over else "it is not yours to enter"
            return f"{quoted(' '.join(phrases[0]))} is left over: {why}"
        if len(self.menu(state).meant(phrases[0])) < 2 and not self.furthest[0].is_over:
            later, rest = self.furthest
            # A card has no parts, so blame the whole phrase. In a turn, blame the part that does not fit.
            if later.actor is not None and later.actor == state.actor:
                state, phrases = later, rest
        return _fault(state, self.menu(state), phrases[0])


def _fault(state: State, menu: Menu, chunks: tuple[str, ...]) -> str:
    phrase, due = quoted(" ".join(chunks)), state._ruleset.prompt(state._data)
    fitting = menu.meant(chunks)
    if len(fitting) > 1:
        listed = "; ".join(f"{each.token} ({each.text})" for each in fitting[:4])
        more = f"; and {len(fitting) - 4} more" * (len(fitting) > 4)
        return f"{phrase} fits several, so add a word: {listed}{more}"
    bare = chunks[0].removeprefix("*")
    for token in (menu.gone(chunks) or "*" + bare, bare) if state.is_chance else (chunks[0], "*" + bare):
        if token.lower() in state._ruleset.codes:
            try:
                state.describe(token)
            except KibitzError as error:
                return str(error)
            break
    for word in words_of(" ".join(chunks)):
        if not menu.spellings(word):
            valid = menu.by_token if len(menu.choices) <= 12 else menu.vocabulary
            return f"{quoted(word)} fits nothing that is possible here ({due}); {alternatives(word, valid)}"
    typed = set(words_of(" ".join(chunks)))
    nearest = sorted(menu.choices, key=lambda each: -len(typed & set(each.tiers[-1])))[:3]
    listed = "; ".join(f"{each.token} ({each.text})" for each in nearest)
    return f"{phrase} is not possible here ({due}); nearest valid: {listed}"


def _without(phrases: Phrases, index: int, count: int) -> Phrases:
    return tuple(filter(None, (*phrases[:index], phrases[index][count:], *phrases[index + 1 :])))


def _without_gaps(phrases: Phrases) -> Phrases:
    """A row of cards may be typed with its face-down ones, which are not dealt face up."""
    while len(phrases) > 1 or len(phrases[0]) > 1:
        if phrases[0][0] == "?":
            phrases = _without(phrases, 0, 1)
        elif len(phrases) > 1 and words_of(" ".join(phrases[0]))[:2] == ["face", "down"]:
            phrases = phrases[1:]
        else:
            break
    return phrases


def _size(phrases: Phrases) -> int:
    return sum(map(len, phrases))
