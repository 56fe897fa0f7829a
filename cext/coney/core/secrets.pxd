# Who holds which card, and who knows it (CO-36 to CO-40).
from libc.string cimport memmove, memset

from ...bits cimport u8
from ...core cimport HIDDEN
from ...rng cimport Rng, below
from .cardset cimport (add, both, cards_of, either, nth_card, only, pop, remove, size_of, some, with_bit,
                       without)
from .state cimport (BURIED, DEAL, DISCARDED, EMPTY, FACES, FACE_UP, KNOWN, MARK, MAX_CARDS, MAX_SLOTS, POOL,
                     Cards, Game, Seat)
from .tables cimport Tables


cdef inline bint is_masked(const Game* g, int seat) noexcept nogil:
    return g.masked >> seat & 1


cdef inline bint is_mark(int entry) noexcept nogil:
    return MARK <= entry < POOL


cdef inline int first_slot(const Game* g, int seat) noexcept nogil:
    """Where the seat's list starts. A hutch from the hand has a mark, and leaves a slot behind."""
    cdef int earlier, start = 0
    for earlier in range(seat):
        start += g.seats[earlier].hand_size + 2 * g.seats[earlier].secrets
    return start


cdef inline int slot_for(const Game* g, int card) noexcept nogil:
    return card if g.tags[card] == KNOWN else POOL + g.tags[card]


cdef inline void insert_slot(Game* g, int seat, int entry) noexcept nogil:
    cdef int start = first_slot(g, seat), at = first_slot(g, seat + 1)
    while not is_mark(entry) and at > start and not is_mark(g.slots[at - 1]) and g.slots[at - 1] > entry:
        at -= 1
    memmove(&g.slots[at] + 1, &g.slots[at], MAX_SLOTS - 1 - at)
    g.slots[at] = entry


cdef inline void delete_slot(Game* g, int seat, int entry) noexcept nogil:
    """CO-39: of equal slots, the newest goes."""
    cdef int at = first_slot(g, seat + 1) - 1
    while g.slots[at] != entry:
        at -= 1
    memmove(&g.slots[at], &g.slots[at] + 1, MAX_SLOTS - 1 - at)
    g.slots[MAX_SLOTS - 1] = 0


cdef inline Cards tagged(const Game* g, u8 tag) noexcept nogil:
    """The cards with this tag. Those beyond the deck's are arbitrary."""
    cdef const u8* tags = g.tags
    cdef u8 flags[FACES]
    cdef int card
    for card in range(FACES):
        flags[card] = tags[card] == tag
    return with_bit(flags, 0)


cdef inline Cards unseen_of(const Game* g, int pool) noexcept nogil:
    return both(g.unseen, tagged(g, pool)) if g.masked and g.newest else g.unseen


cdef inline Cards known_hand(const Game* g, int seat) noexcept nogil:
    """The cards that everyone knows to be in the seat's hand: those taken openly since its last hutch."""
    cdef Cards cards = cards_of(0, 0)
    cdef int at, entry, start = first_slot(g, seat)
    for at in range(start, start + g.seats[seat].hand_size + 2 * g.seats[seat].secrets):
        entry = g.slots[at]
        cards = cards_of(0, 0) if is_mark(entry) else either(cards, only(min(entry, <int>EMPTY)))
    return without(cards, only(EMPTY))


cdef inline Cards may_hold(const Game* g, int seat) noexcept nogil:
    """The seat's hand or, if it is masked, every card that is in its hand in some deal."""
    if not is_masked(g, seat):
        return g.seats[seat].hand
    cdef Cards cards = cards_of(0, 0)
    cdef int at, entry, spare = 0
    for at in range(first_slot(g, seat), first_slot(g, seat + 1)):
        entry = g.slots[at]
        spare += -1 if is_mark(entry) else 1
        if spare == 0:  # the hutches so far need all the slots so far
            cards = cards_of(0, 0)
        elif entry >= POOL:
            cards = either(cards, unseen_of(g, entry - POOL))
        elif entry < MARK:
            add(&cards, entry)
    return cards


cdef inline void start_masking(Game* g, int seat) noexcept nogil:
    """A history turns to `?` for a seat. What it has named so far stays true, as common knowledge."""
    if is_masked(g, seat):
        return
    cdef Seat* player = &g.seats[seat]
    cdef int card, at, start = first_slot(g, seat), end = first_slot(g, seat + 1)
    for at in range(start, end):
        if is_mark(g.slots[at]):
            g.tags[g.slots[at] - MARK] = BURIED
    at = start
    while some(player.hand):
        card = pop(&player.hand)
        g.tags[card], g.slots[at] = KNOWN, card
        at += 1
    memmove(&g.slots[0] + at, &g.slots[0] + end, MAX_SLOTS - end)
    memset(&g.slots[0] + MAX_SLOTS - (end - at), 0, end - at)
    player.secrets = 0
    g.masked |= 1 << seat


cdef inline void take(Game* g, int card, bint openly) noexcept nogil:
    """Puts a card, which may be HIDDEN, into the mover's hand."""
    cdef Seat* seat = &g.seats[g.mover]
    if g.in_rollout:
        add(&seat.hand, card)
    elif card == HIDDEN:
        start_masking(g, g.mover)
        insert_slot(g, g.mover, POOL + g.newest)
    else:
        if openly or is_masked(g, g.mover):
            g.tags[card] = KNOWN
        if not is_masked(g, g.mover):
            add(&seat.hand, card)
        insert_slot(g, g.mover, slot_for(g, card))
    seat.hand_size += 1


cdef inline void show(Game* g, int card) noexcept nogil:
    """A card leaves the mover's hand face up."""
    cdef Seat* seat = &g.seats[g.mover]
    if not g.in_rollout:
        delete_slot(g, g.mover, slot_for(g, card))
        remove(&g.unseen, card)
        g.tags[card] = FACE_UP
    remove(&seat.hand, card)
    seat.hand_size -= 1


cdef inline void hide(Game* g, int card) noexcept nogil:
    """A card, which may be HIDDEN, leaves the mover's hand to be a hutch."""
    cdef Seat* seat = &g.seats[g.mover]
    if card == HIDDEN:
        start_masking(g, g.mover)
        card = EMPTY
    if not g.in_rollout:
        insert_slot(g, g.mover, MARK + card)
    remove(&seat.hand, card)
    seat.hand_size -= 1
    seat.secrets += 1


cdef inline void drop_empty_pools(const Tables* t, Game* g) noexcept nogil:
    """Renumbers the pools while the deck is empty, and so makes `newest` a pool without cards."""
    cdef u8 number[MAX_CARDS + 1]
    cdef int card, at, pool, live = 0
    memset(number, 0, sizeof(number))
    for card in range(t.count):
        if g.tags[card] < KNOWN:
            number[g.tags[card]] = 1
    for pool in range(g.newest + 1):
        number[pool], live = live, live + number[pool]
    for card in range(t.count):
        if g.tags[card] < KNOWN:
            g.tags[card] = number[g.tags[card]]
    for at in range(first_slot(g, t.players)):
        if g.slots[at] >= POOL:
            g.slots[at] = POOL + number[g.slots[at] - POOL]
    g.newest = live


cdef inline void reshuffle(const Tables* t, Game* g) noexcept nogil:
    # CO-6, CO-38
    cdef int card
    if not g.in_rollout:
        drop_empty_pools(t, g)
    for card in range(t.count):
        if g.tags[card] == DISCARDED:
            g.tags[card] = g.newest
            add(&g.unseen, card)
    g.deck_size, g.discards = g.discards, 0
    g.shuffles += 1


cdef inline void mask_seat(Game* g, int seat) noexcept nogil:
    cdef Seat* player = &g.seats[seat]
    cdef int at, card
    if is_masked(g, seat) or (g.step == DEAL and player.hand_size == 0):
        return
    for at in range(first_slot(g, seat), first_slot(g, seat + 1)):
        if is_mark(g.slots[at]):
            add(&player.hand, g.slots[at] - MARK)
            g.slots[at] = MARK + EMPTY
    while some(player.hand):
        card = pop(&player.hand)
        if g.tags[card] != KNOWN:
            add(&g.unseen, card)
    g.masked |= 1 << seat


cdef inline void fill_seat(Game* g, int seat, Rng* rng) noexcept nogil:
    # CO-40
    cdef u8 held[MAX_CARDS]
    cdef int at, entry, i, count = 0
    cdef Cards pool, hand = g.seats[seat].hand
    for at in range(first_slot(g, seat), first_slot(g, seat + 1)):
        entry = g.slots[at]
        if is_mark(entry):
            i = below(rng, count)
            count -= 1
            g.slots[at], held[i] = MARK + held[i], held[count]
            continue
        if entry >= POOL:
            pool = unseen_of(g, entry - POOL)
            entry = nth_card(pool, below(rng, size_of(pool)))
            remove(&g.unseen, entry)
        held[count] = entry
        count += 1
    for i in range(count):
        add(&hand, held[i])
    g.seats[seat].hand = hand


cdef inline void fill_seats(const Tables* t, Game* g, Rng* rng) noexcept nogil:
    cdef int seat
    for seat in range(t.players):
        if is_masked(g, seat):
            fill_seat(g, seat, rng)
    g.masked = 0
