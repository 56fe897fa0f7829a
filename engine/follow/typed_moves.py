"""Reads a line of typed words as moves: a row of cards, or a whole turn.

Each way to read the words has a cost for what it must assume, and the cheapest wins. Two that cost the same
and lead to different positions make the line ambiguous, and it is refused.
"""

import heapq
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import NamedTuple

from ...cext.errors import KibitzError, alternatives, quoted
from ...cext.state import State, View
from .matching import DECLINING, Choice, Menu, Tier, covers, first_clause, marks_of, words_of

MAX_LINE = 4000  # characters
MAX_WORDS = 40  # for one move
MAX_AHEAD = 12  # phrases by which a step may be typed too late
MAX_DETOURS = 200  # positions that a reading may visit, besides one for each word

# The costs of what a reading assumes.
WORDS = {Tier.TOKEN: 2, Tier.HEAD: 4, Tier.BOTH: 4, Tier.DETAIL: 12}
SHUFFLED = 1  # the words of a move come in another order than in its description
DECLINED = 1  # a move such as `done`, or a forced one, was left out
IMPLIED = 5  # a move such as `play` or `pay` was left out, and the next one tells it
REORDERED = 7  # a later phrase comes first
IDLE = 10  # a phrase tells what happens by itself


class Reading(NamedTuple):
    moves: list[str]  # what was plainly understood, up to the first phrase that was not
    complaint: str = ""  # what is wrong with the rest
    idle: tuple[str, ...] = ()  # phrases that were passed over, since they name nothing to decide


class Chunk(NamedTuple):
    text: str  # between spaces
    opens: bool  # it starts a phrase: the line, or what follows a comma


Chunks = tuple[Chunk, ...]


class Node(NamedTuple):
    state: State
    rest: Chunks
    last: str = ""  # the description of the last move that was spoken of
    is_plain: bool = True  # nothing bold was assumed on the way here
    may_imply: bool = True
    idle: tuple[str, ...] = ()
    turn: int | None = None  # of the last move, if that was a decision in words and not a token or a number

    def after(self, spoken: Choice, rest: Chunks, is_plain: bool) -> "Node":
        state = _played(self.state, spoken.token)
        is_token = self.rest[0].text.isdigit() or self.rest[0].text.lower() == spoken.token.lower()
        turn = None if self.state.is_chance or is_token else self.state._turn
        return Node(state, rest, spoken.text, self.is_plain and is_plain, idle=self.idle, turn=turn)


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
    phrases = (phrase.split() for phrase in re.split(r"(?i)[,;|]|\bthen\b", line))
    chunks = tuple(Chunk(text, place == 0) for phrase in phrases for place, text in enumerate(phrase))
    return _Reader(state, unseen, ours).read(chunks)


def own_moves(view: View, line: str, strict: bool = False) -> Reading:
    """The decisions that a line means, up to the turn's end or the first reveal."""
    reading = read_entry(view._state(), line, ours=lambda s: s.actor == view.seat and s._turn == view._turn)
    if strict and reading.complaint:
        raise KibitzError(reading.complaint)
    return reading


class _Reader:
    def __init__(self, state: State, unseen: Callable[[State], bool], ours: Callable[[State], bool]) -> None:
        self.start, self.unseen, self.ours = state, unseen, ours
        self.menus: dict[bytes, Menu] = {}

    def menu(self, state: State) -> Menu:
        if state._data not in self.menus:
            self.menus[state._data] = Menu.of(state)
        return self.menus[state._data]

    def moves_to(self, node: Node) -> list[str]:
        return node.state.history[self.start._length :]

    def read(self, chunks: Chunks) -> Reading:
        visited, finished = self.search(chunks, reorder_within=0)
        if not finished or not finished[0].is_plain:
            # Phrases that were plainly understood long before the trouble are in their right order.
            stuck = len(chunks) - min(len(node.rest) for node in visited if node.is_plain)
            starts = [place for place, chunk in enumerate(chunks[: stuck + 1]) if chunk.opens]
            finished = self.search(chunks, len(chunks) - starts[-MAX_AHEAD:][0])[1] or finished
        if not finished:
            return self.failure(visited, chunks)
        if len({node.state.key for node in finished}) > 1:
            one, other = (quoted(" ".join(self.moves_to(node))) for node in finished[:2])
            return Reading([], f"that could mean {one} or {other}, so say more")
        return Reading(self.moves_to(finished[0]), idle=finished[0].idle)

    def search(self, chunks: Chunks, reorder_within: int) -> tuple[list[Node], list[Node]]:
        """Dijkstra's search. It gives the nodes that it visited, and the cheapest that use up the words.

        Only the last `reorder_within` chunks may come in another order.
        """
        order, heap = count(1), [(0, 0, Node(self.start, chunks))]
        visited: dict[tuple[bytes, Chunks], Node] = {}
        finished: list[Node] = []
        least = None
        while heap and len(visited) < MAX_DETOURS + 2 * len(chunks):
            cost, _, node = heapq.heappop(heap)
            if least is not None and cost > least:
                break
            if visited.setdefault((node.state._data, node.rest), node) is not node:
                continue
            if not node.rest:
                least = cost
                finished.append(node)
            elif not node.state.is_over and self.ours(node.state):
                for extra, child in self.children(node, len(node.rest) <= reorder_within):
                    heapq.heappush(heap, (cost + extra, next(order), child))
        return list(visited.values()), finished

    def children(self, node: Node, reordering: bool) -> Iterator[tuple[int, Node]]:
        state, rest = node.state, node.rest
        if self.unseen(state):
            left = _after(rest, 0, 1) if rest[0].text in ("?", "*?") else rest
            yield 0, node._replace(state=_played(state, "*?" if state.is_chance else "?"), rest=left)
            return
        menu, phrase = self.menu(state), _phrase(rest)
        # One phrase is not cut into two turns: "orange daisy" is not the desires for orange and for daisies.
        if not (
            rest[0].opens or state.is_chance or node.turn in (None, state._turn) or menu.named(rest[0].text)
        ):
            return
        for cost, each, left, is_plain in _spoken(menu, rest, 0, state.is_chance):
            yield cost, node.after(each, left, is_plain)
        if gap := state.is_chance and not menu.named("?") and _gap(rest):
            yield 0, node._replace(rest=_after(rest, 0, gap))
        match = menu.match(_text(phrase))
        if match.choices and match.tier != Tier.DETAIL:
            return  # the phrase is about this choice, even if it does not settle it
        yield from self.unspoken(node, menu)
        if rest[0].opens and _is_idle(_text(phrase), node.last, menu):
            yield (
                IDLE,
                node._replace(rest=rest[len(phrase) :], is_plain=False, idle=(*node.idle, _text(phrase))),
            )
        later = (place for place in range(1, len(rest)) if rest[place].opens)
        for place in islice(later, MAX_AHEAD) if reordering and not state.is_chance else ():
            for cost, each, left, is_plain in _spoken(menu, rest, place, False):
                if is_plain:
                    yield cost + REORDERED, node.after(each, left, is_plain=False)

    def unspoken(self, node: Node, menu: Menu) -> Iterator[tuple[int, Node]]:
        state = node.state
        # A phrase that starts with a word of the question is an answer to it, and not to a later one.
        first = words_of(_text(_phrase(node.rest)))[:1] if node.rest[0].opens else ()
        is_answer = any(
            word.isalpha() and word in words_of(state.ruleset.prompt(state._data)) for word in first
        )
        for each in menu.choices:
            is_secret = each.token == "?" and not state._knows(state.actor or 0)
            if len(menu.choices) == 1 or is_secret:
                yield DECLINED, node._replace(state=_played(state, each.token))
            elif each.token.lower() in DECLINING:
                if not is_answer:
                    yield DECLINED, node._replace(state=_played(state, each.token))
            elif node.may_imply and each.token.isalpha():
                after = _played(state, each.token)
                if (after.actor, after._turn) == (state.actor, state._turn):
                    last = f"{node.last} {each.text}"
                    yield IMPLIED, node._replace(state=after, last=last, is_plain=False, may_imply=False)

    def failure(self, visited: list[Node], chunks: Chunks) -> Reading:
        def distance(node: Node) -> tuple[int, bool]:
            is_automatic = self.unseen(node.state) or (
                node.state.is_chance and len(node.state.legal_moves()) == 1
            )
            return len(node.rest), is_automatic

        kept = min((node for node in visited if node.is_plain and node.rest[0].opens), key=distance)
        in_order = (node for node in visited if _text(node.rest) == _text(chunks[-len(node.rest) :]))
        # A card has no parts, so its whole phrase is blamed. In a turn, the part that does not fit is.
        blamed = min(in_order, key=distance)
        is_later = blamed.state._turn != kept.state._turn
        if (
            kept.state.is_chance
            or is_later
            or _broken_rule(kept.state, self.menu(kept.state), _text(_phrase(kept.rest)))
        ):
            blamed = kept
        state, phrase = blamed.state, _text(_phrase(blamed.rest))
        if state.is_over or not self.ours(state):
            why = "the game is over" if state.is_over else "a reveal or another's move comes first"
            return Reading(self.moves_to(kept), f"{quoted(phrase)} is left over: {why}")
        return Reading(self.moves_to(kept), _fault(state, self.menu(state), phrase))


def _spoken(
    menu: Menu, rest: Chunks, place: int, is_chance: bool
) -> Iterator[tuple[int, Choice, Chunks, bool]]:
    """Each move that the chunks from `place` can start with: its cost, what is left, and if it is plain."""
    if named := menu.named(rest[place].text):
        left = _after(rest, place, 1)
        # Nothing can be added to a card's id, so it ends a phrase as a comma does.
        yield 0, named, _opened(left) if is_chance and rest[place].opens else left, True
    for end in range(place + 1 + bool(named), min(len(rest), place + MAX_WORDS) + 1):
        text = _text(rest[place:end])
        if not menu.holding(text):
            return
        match = menu.match(text)
        is_whole = rest[place].opens and (end == len(rest) or rest[end].opens)
        commas = sum(x.opens and x.text.lower() not in ("and", "with") for x in rest[place + 1 : end])
        if commas and not match.in_order and not all(word.isdigit() for word in words_of(text)):
            continue
        if len(match.choices) == 1 and (match.tier != Tier.DETAIL or is_whole or is_chance):
            cost = WORDS[match.tier] + SHUFFLED * (not match.in_order) + (WORDS[match.tier] + 1) * commas
            yield (
                cost,
                match.choices[0],
                _after(rest, place, end - place),
                match.tier != Tier.DETAIL or is_chance,
            )


def _is_idle(phrase: str, last: str, menu: Menu) -> bool:
    """Whether a phrase only repeats what the last move gives, or names a payment that had no choice."""
    words, told = words_of(phrase), words_of(last)
    if not last or not set(marks_of(phrase)) <= set(marks_of(last)):
        return False
    if words[:1] == ("pay",) and "pay" in menu.vocabulary:
        return False
    if words[:1] == ("pay",) and "pay" not in told:
        return all(word in menu.known or word.isdigit() for word in words[1:])
    return covers(Counter(told), ([word] for word in words))


def _gap(rest: Chunks) -> int:
    """The number of chunks that stand for a face-down card, which a row may be typed with."""
    phrase, gaps = _phrase(rest), (("face", "down"), ("face", "down", "card"))
    lengths = range(1, min(len(phrase), 4) + 1)
    fitting = [n for n in lengths if words_of(_text(phrase[:n])) in gaps and not marks_of(_text(phrase[:n]))]
    return 1 if rest[0].text == "?" else max(fitting, default=0)


def _fault(state: State, menu: Menu, phrase: str) -> str:
    due, fitting = state.ruleset.prompt(state._data), menu.match(phrase).choices
    if len(fitting) > 1:
        more = f" | and {len(fitting) - 4} more" * (len(fitting) > 4)
        return f"{quoted(phrase)} fits several, so add a word: {_listed(state, fitting[:4])}{more}"
    for mark in menu.strange_marks(phrase)[:1]:
        return f"the mark {quoted(mark)} in {quoted(phrase)} means nothing here ({due})"
    codes = state.ruleset.codes
    if state.is_chance:
        first = phrase.split()[0].removeprefix("*")
        tokens = [menu.gone(phrase) or "*" + first, first]
    else:
        tokens = [*reversed(phrase.split())]  # in "place R07", it is the card that is wrong
        tokens = [token for token in tokens if not menu.spellings(token.lower()) or token == phrase]
    for token in [token for token in tokens if token.lower() in codes][:1]:
        try:
            state.describe(token)
        except KibitzError as error:
            return str(error)
    if reason := _broken_rule(state, menu, phrase):
        return f"{quoted(phrase)} is not possible here ({due}): {reason}"
    for word in words_of(phrase):
        if not all(menu.typed(word)):
            valid = (
                [each.token for each in menu.choices] if len(menu.choices) <= 12 else sorted(menu.vocabulary)
            )
            return f"{quoted(word)} fits nothing that is possible here ({due}); {alternatives(word, valid)}"
    typed = Counter(words_of(phrase))
    nearest = sorted(
        menu.choices,
        key=lambda each: [-(typed & each.tiers[tier]).total() for tier in (Tier.BOTH, Tier.DETAIL)],
    )
    return f"{quoted(phrase)} is not possible here ({due}); nearest valid: {_listed(state, nearest[:3])}"


def _broken_rule(state: State, menu: Menu, phrase: str) -> str:
    """Why a decision cannot be made whose token is spelt out in the phrase, as `black-stone` can be."""
    typed = Counter(words_of(phrase))
    for move, token in enumerate(() if state.actor is None else state.ruleset.decisions):
        words = Counter(words_of(token))
        is_meant = words.total() > 1 and words <= typed and not menu.named(token)
        if is_meant and (reason := state.ruleset.explain_illegal(state._data, move)):
            return reason
    return ""


def _listed(state: State, choices: list[Choice]) -> str:
    """A decision is known by its first clause, and a card by its face."""
    texts = (
        re.sub(r"(?<=\)) [^)]*$", "", x.text) if state.is_chance else first_clause(x.text) for x in choices
    )
    return " | ".join(f"{each.token} = {text}" for each, text in zip(choices, texts, strict=True))


def _played(state: State, move: str) -> State:
    after = state.copy()
    after.play(move)
    return after


def _phrase(chunks: Chunks) -> Chunks:
    return chunks[: next((place for place, chunk in enumerate(chunks) if place and chunk.opens), None)]


def _text(chunks: Chunks) -> str:
    return " ".join(chunk.text for chunk in chunks)


def _after(chunks: Chunks, place: int, number: int) -> Chunks:
    """Without so many chunks from `place` on."""
    return chunks[:place] + (_opened(chunks[place + number :]) if place else chunks[number:])


def _opened(chunks: Chunks) -> Chunks:
    return tuple(chunk._replace(opens=True) for chunk in chunks[:1]) + chunks[1:]
