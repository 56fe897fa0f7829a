"""`State` and `View`: the checked Python boundary around a core's struct."""

from libc.string cimport memcpy, memset

from .bits cimport u16, u32
from .core cimport (CHANCE, HIDDEN, MAX_ACTIVE, MAX_CATEGORIES, MAX_MOVES, MAX_SIDES, NOBODY, Result,
                    actor_of, turn_of)
from .rng cimport Rng, next64, seeded

from operator import index

from .errors import KibitzError, alternatives, quoted
from .fen import format_fields

PICKLE_FORMAT = 2


def seeded_spec(ruleset, seed):
    if seed is None:
        return ruleset.spec
    return f"{ruleset.spec}{',' if ':' in ruleset.spec else ':'}seed={seed}"


cdef u64 to_seed(seed) except? 0:
    return index(seed) & 0xFFFFFFFFFFFFFFFF


cdef class Position:
    """What a state and a view have in common."""

    def __cinit__(self, ruleset, *args):
        self.attach(ruleset)

    cdef int attach(self, object ruleset) except -1:
        if not isinstance(getattr(ruleset, "core", None), Core):
            raise TypeError("get a state from load(spec).start(), and a view from state.view(seat)")
        self.ruleset = ruleset
        self.core = ruleset.core
        self.events = []
        self.core.reset(&self.data)
        return 0

    @property
    def players(self):
        return self.core.players

    @property
    def actor(self):
        """The seat that decides next, or None at a chance event and in a finished game."""
        return actor_of(&self.data) if actor_of(&self.data) >= 0 else None

    @property
    def is_chance(self):
        return actor_of(&self.data) == CHANCE

    @property
    def is_over(self):
        return actor_of(&self.data) == NOBODY

    @property
    def key(self):
        """A 64-bit hash of all that matters for the rest of the game."""
        return self.core.hash(&self.data)

    @property
    def history(self):
        """Every token so far, chance outcomes too."""
        return [self.token(event_move(event), event_actor(event) == CHANCE) for event in self.events]

    @property
    def scores(self):
        """Each seat's final score, or its score if the game ended now."""
        cdef int scores[MAX_SIDES]
        self._need_scorable()
        self.core.scores(&self.data, scores)
        return [scores[seat] for seat in range(self.core.players)]

    @property
    def win_shares(self):
        """Each seat's share of the win: all 0 while the game goes on, or if a solo rival won."""
        cdef Result result
        if not self.is_over:
            return [0.0] * self.core.players
        self._need_scorable()
        self.core.result(&self.data, &result)
        winners = sum([result.win[side] > 0 for side in range(self.core.sides)])
        return [(result.win[seat] > 0) / <double>winners for seat in range(self.core.players)]

    def score_sheet(self):
        """Points by category for each seat, and then for the solo rival if there is one."""
        cdef int parts[MAX_CATEGORIES]
        self._need_scorable()
        sheet = []
        for side in range(self.core.sides):
            memset(parts, 0, sizeof(parts))
            self.core.categories(&self.data, side, parts)
            sheet.append(dict(zip(self.ruleset.categories, parts)))
        return sheet

    def legal_moves(self):
        """The actor's decisions or, at a chance event, its outcomes."""
        cdef Move moves[MAX_MOVES]
        cdef int count, actor = actor_of(&self.data)
        if actor < 0:
            return [token for token, _ in self.chance_outcomes()]
        if not self.core.knows(&self.data, actor):
            raise KibitzError(f"the cards of p{actor + 1} are masked, so its moves are not known")
        count = self.core.moves(&self.data, moves)
        tokens = self.ruleset.decisions
        return [tokens[moves[i]] for i in range(count)]

    def chance_outcomes(self):
        """The token and probability of each outcome; empty unless chance acts next."""
        cdef Move moves[MAX_MOVES]
        cdef u32 weights[MAX_MOVES]
        if not self.is_chance:
            return []
        cdef int count = self.core.outcomes(&self.data, moves, weights)
        cdef double total = sum([weights[i] for i in range(count)])
        return [(self.token(moves[i], True), weights[i] / total) for i in range(count)]

    def describe(self, move):
        """A move that can be made now, in plain words."""
        code = self.find(move)  # before the position is read: another thread may move while this runs
        return self.ruleset.describe(self._data, code)

    def to_dict(self):
        """The position as plain data, with the fields of the game's position file."""
        return self.ruleset.to_dict(self._data)

    @property
    def _data(self):
        return self.core.dump(&self.data)

    @property
    def _turn(self):
        """Changes whenever a turn ends."""
        return turn_of(&self.data)

    @property
    def _length(self):
        """The number of tokens in the history."""
        return len(self.events)

    @property
    def _actors(self):
        """The seat behind each token of the history, or None for chance."""
        return [None if event_actor(event) == CHANCE else event_actor(event) for event in self.events]

    def _table_moves(self):
        """Every token that `play` accepts now."""
        cdef Move moves[MAX_MOVES]
        cdef bint chance = self.is_chance
        cdef int count = 0 if self.is_over else self.core.table_moves(&self.data, moves)
        return [self.token(moves[i], chance) for i in range(count)]

    def _knows(self, int seat):
        """Whether none of the seat's own cards is masked."""
        return 0 <= seat < self.core.players and self.core.knows(&self.data, seat)

    def _audit(self):
        return self.core.audit(&self.data)

    def _origin_fen(self):
        """The FEN, without a seed, of the position where the history starts."""
        return self._format(None, self.origin)

    def _format(self, seed, data):
        spec = seeded_spec(self.ruleset, seed)
        if data is None or data == self.core.start():
            return spec
        return " ".join([spec, *format_fields(self.ruleset.to_dict(data))])

    def _need_scorable(self):
        if not self.core.scorable(&self.data):
            raise KibitzError("the scores depend on cards that are masked")

    def _pickled(self, seed):
        history = [(token, event >> 16) for token, event in zip(self.history, self.events)]
        versions = (self.ruleset.rules_version, self.ruleset.cards_digest)
        return (PICKLE_FORMAT, versions, self._format(None, self._data), self._origin_fen(), history, seed)

    cdef str token(self, Move move, bint chance):
        if move == HIDDEN:
            return "*?" if chance else "?"
        return (self.ruleset.outcomes if chance else self.ruleset.decisions)[move]

    cdef int find(self, object token) except -1:
        """The move for a token that may be entered now. No Python code runs after the last check."""
        cdef Move moves[MAX_MOVES]
        cdef int i, move
        if not isinstance(token, str):
            raise KibitzError(f"a move is text, and {quoted(token)} is not")
        word = str.strip(token).lower()
        move = self.ruleset.codes.get(word, -1)
        cdef bint fits = word.startswith("*") == (actor_of(&self.data) == CHANCE)
        if fits and actor_of(&self.data) != NOBODY:
            for i in range(self.core.table_moves(&self.data, moves)):
                if moves[i] == move:
                    return move
        # A copy words the refusal, since another thread may move meanwhile.
        raise KibitzError(State(self.ruleset, self._data)._refusal(token, word, move, fits))

    def _refusal(self, token, word, int move, bint fits):
        if self.is_over:
            return f"{quoted(token)} cannot be played: the game is over"
        if move < 0:
            cause = f"is not a move of {self.ruleset.title}"
        elif not fits:
            due = "a chance outcome" if self.is_chance else f"a decision of p{self.actor + 1}"
            cause = f"cannot be played: {due} is due ({self.ruleset.prompt(self._data)})"
        else:
            reason = self.ruleset.explain_illegal(self._data, move) if move != HIDDEN else ""
            cause = f"is not legal here ({reason or self.ruleset.prompt(self._data)})"
        valid = self.legal_moves() if self.is_chance or self._knows(self.actor) else self._table_moves()
        return f"{quoted(token)} {cause}; {alternatives(word, valid)}"


cdef class State(Position):
    """A game in progress. It may hold secrets and the seed, so a bot gets a `view` of it."""

    def __cinit__(self, ruleset, bytes data=None, seed=None):
        if data is not None:
            self.core.load(data, &self.data)
            self.origin = data
        if seed is not None:
            self._set_seed(seed)

    def play(self, move):
        """Makes a decision or a chance outcome. A move that is refused changes nothing."""
        self.advance(self.find(move))
        self.deal()

    def copy(self):
        cdef State other = State(self.ruleset)
        copy_position(other, self)
        other.has_seed, other.dealer_seed = self.has_seed, self.dealer_seed
        return other

    def fen(self):
        """One line from which `from_fen` restores the position and the seed, but not the history."""
        return self._format(self._seed, self._data)

    def view(self, seat):
        """What the seat knows; with None, what is public."""
        cdef View view = View(self.ruleset)
        cdef Slab origin
        cdef int event, hidden
        if seat is not None and not (hasattr(seat, "__index__") and 0 <= index(seat) < self.core.players):
            raise KibitzError(f"there is no seat {quoted(seat)}; valid: 0 to {self.core.players - 1}")
        view.observer = NOBODY if seat is None else seat
        copy_position(view, self)
        if self.core.has_secrets:
            self.core.mask(&view.data, view.observer)
            hidden = 1 << 20 + (MAX_SIDES if seat is None else view.observer)
            view.events = [event | HIDDEN if event & hidden else event for event in view.events]
            if view.origin is not None:
                self.core.load(view.origin, &origin)
                self.core.mask(&origin, view.observer)
                view.origin = self.core.dump(&origin)
        return view

    @property
    def _seed(self):
        return self.dealer_seed if self.has_seed else None

    def _set_seed(self, seed):
        """From now on chance plays itself from this seed or, with None, is entered."""
        self.has_seed = seed is not None
        self.dealer_seed = to_seed(seed or 0)
        self.deal()

    def _determinized(self, seed):
        """A state without history or seed, in which the masked cards are dealt at random."""
        cdef Slab world = self.data
        cdef Rng rng = seeded(to_seed(seed))
        self.core.determinize(&world, &rng)
        return State(self.ruleset, self.core.dump(&world))

    def _dealt(self, seed):
        """The outcome that the seed gives the pending chance event."""
        cdef u64 number = to_seed(seed)
        if actor_of(&self.data) != CHANCE:
            raise KibitzError("no chance event is pending")
        return self.token(self.core.deal(&self.data, number), True)

    cdef int advance(self, Move move) except -1:
        cdef int seat, hidden_from = 0, actor = actor_of(&self.data)
        if self.core.has_secrets and move != HIDDEN:
            for seat in range(self.core.players):
                hidden_from |= (self.core.observed(&self.data, move, seat) == HIDDEN) << seat
            hidden_from |= (self.core.observed(&self.data, move, NOBODY) == HIDDEN) << MAX_SIDES
        self.core.apply(&self.data, move)
        self.events.append(pack_event(move, actor, hidden_from))
        return 0

    cdef int deal(self) except -1:
        while self.has_seed and actor_of(&self.data) == CHANCE:
            self.advance(self.core.deal(&self.data, self.dealer_seed))
        return 0

    def __copy__(self):
        return self.copy()

    def __deepcopy__(self, memo):
        return self.copy()

    def __reduce__(self):
        return _unpickle_state, self.copy()._pickled(self._seed)

    def __repr__(self):
        return f"<State of {self.ruleset.spec} after {len(self.events)} moves>"


cdef class View(Position):
    """What one seat knows. It never changes, and holds neither the seed nor another seat's secrets."""

    @property
    def seat(self):
        return self.observer if self.observer >= 0 else None

    def fen(self):
        """The position with the unknown cards masked."""
        return self._format(None, self._data)

    def observation(self):
        """The value net's inputs for this seat: a float32 vector of zeros and ones."""
        import numpy

        cdef u16 active[MAX_ACTIVE]
        if not self._knows(self.observer):
            raise KibitzError("an observation needs a seat whose own cards are not masked")
        cdef int count = self.core.features(&self.data, self.observer, active)
        vector = numpy.zeros(self.core.feature_count, numpy.float32)
        vector[[active[i] for i in range(count)]] = 1
        return vector

    def sample(self, seed):
        """A state that fits this view. The seed picks the unknown cards, and plays chance after a move."""
        cdef State state = State(self.ruleset)
        cdef Rng rng = seeded(to_seed(seed))
        copy_position(state, self)
        self.core.determinize(&state.data, &rng)
        state.has_seed, state.dealer_seed = True, next64(&rng)
        return state

    def _state(self):
        """A state that knows no more than this view, and in which chance is entered."""
        cdef State state = State(self.ruleset)
        copy_position(state, self)
        return state

    def __reduce__(self):
        return _unpickle_view, (self._state(), self.seat)

    def __repr__(self):
        return f"<View of {self.ruleset.spec} for seat {self.seat} after {len(self.events)} moves>"


cdef int copy_position(Position target, Position source) except -1:
    target.events = list(source.events)  # first, since an allocation can let another thread run
    memcpy(&target.data, &source.data, source.core.size)
    target.origin = source.origin
    return 0


def _unpickle_view(State state not None, seat):
    return state.view(seat)


def _unpickle_state(format, *parts):
    from .game import from_fen
    from .migration import from_format_1

    cdef State state, origin
    if format not in (1, PICKLE_FORMAT):
        raise KibitzError(
            f"the pickled state has format {quoted(format)}; this Kibitz reads 1 and {PICKLE_FORMAT}"
        )
    try:
        versions, fen, origin_fen, history, seed = parts
        if format == 1:
            fen, origin_fen = from_format_1(fen), from_format_1(origin_fen)
        state, origin = from_fen(fen), from_fen(origin_fen)
        ruleset = state.ruleset
        if tuple(versions) != (ruleset.rules_version, ruleset.cards_digest):
            raise KibitzError("the pickled state was made with other rules or other cards")
        if origin.ruleset.spec != ruleset.spec:
            raise ValueError("it holds two games")
        state.origin, state.events = origin.origin, []
        for token, tags in history:
            event = ruleset.codes[token.lower()] | (tags & 0x1F7) << 16
            if token.startswith("*") != (event_actor(event) == CHANCE) or event_actor(event) >= state.players:
                raise ValueError(f"{quoted(token)} has the wrong actor")
            state.events.append(event)
        state.has_seed, state.dealer_seed = seed is not None, to_seed(seed or 0)
    except KibitzError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise KibitzError(f"the pickled state is damaged: {error}") from None
    return state
