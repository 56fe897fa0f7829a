# Games that the rollout policy plays out, each seat taking the card that scores highest.
from libc.string cimport memset

from ....bits cimport bit, lowest, popcount, u8, u64
from ....core cimport NOBODY, Move
from ....rng cimport Rng, next64
from .tables cimport POINT, Faces, Stage, Stages
from .priors cimport (NEUTRAL, ONES, Accumulator, Lanes, count_symbols, cover_goals, in_lane, lane,
                      score_column, note_arrangement, note_desire, refresh)
from ..playout cimport Piles, draw_from, pile_up
from ...core.rules cimport collect, lay_out_garden
from ...core.state cimport (BOUNTIES, DAYS, EMPTY, FACE_DOWN, FIRST_DESIRE, GARDEN, MAX_CELLS, MAX_ROWS,
                            UNDEALT, Garden, Setup, top_cell)


cdef enum:
    NOISE = 15  # the most noise on a score; a mask


cdef struct Rollout:
    # A game at a pick, ready to be played out. `garden` then keeps only what the final score reads.
    Garden garden  # the state
    Accumulator sums  # what the policy counts in the collections
    Piles piles  # the unseen cards
    u64 ahead[2]  # by deck, the face-up cards in today's columns after the last that was entered
    u8 cards[MAX_CELLS]  # of today's cells, the face-down ones too


cdef struct Prefix:
    # The rows that the next picks must take.
    const Move* rows  # the next one first
    int left  # how many there are


cdef struct Policy:
    const Faces* faces  # the cards
    const Stages* stages  # the weights
    const Stages* first_seat  # other weights for seat 0, or NULL


cdef inline void toggle_ahead(Rollout* rollout, int content) noexcept nogil:
    rollout.ahead[content >> 6 & 1] ^= <u64>(content < FACE_DOWN) << (content & 63)


cdef inline void begin_rollout(
    const Setup* setup, const Faces* faces, const Garden* garden, Rollout* out
) noexcept nogil:
    cdef int deck, step, row
    memset(out, 0, sizeof(Rollout))
    out.garden = garden[0]
    refresh(setup, faces, garden, &out.sums)
    for deck in range(2):
        pile_up(&out.piles, deck, garden.pool[deck])
    for step in range(garden.step, setup.columns):
        for row in range(setup.rows):
            toggle_ahead(out, garden.cells[top_cell(setup, garden, step) + row])


cdef inline void deal_cards(const Setup* setup, Rollout* rollout, Rng* rng, int players) noexcept nogil:
    """Face-down cards are drawn too, so that the same numbers give the same days whatever is picked."""
    cdef Garden* garden = &rollout.garden
    cdef int step, row, cell, deck, card
    cdef u64 random
    for step in range(garden.step, setup.columns):
        random = next64(rng)
        for row in range(players + 1):
            cell, deck = top_cell(setup, garden, step) + row, row == players
            card = garden.cells[cell]
            if card == FACE_DOWN or card == UNDEALT:
                card = 64 * deck + draw_from(&rollout.piles, deck, &random)
                garden.pool[deck] &= ~bit(card & 63)
            if garden.cells[cell] == UNDEALT:
                garden.cells[cell] = card
                toggle_ahead(rollout, card)
            rollout.cards[cell] = card


cdef inline int enter_column(const Setup* setup, Rollout* rollout, int players) noexcept nogil:
    """Returns a bit for each row that is taken."""
    cdef int row, content, taken = 0
    for row in range(players + 1):
        content = rollout.garden.cells[top_cell(setup, &rollout.garden, rollout.garden.step) + row]
        toggle_ahead(rollout, content)
        taken |= (content == EMPTY) << row
    return taken


cdef inline int rank(const Lanes* priors, int seat, int taken, int row) noexcept nogil:
    """Orders the rows for a seat, with the row in its low bits. A row that is taken gets 0."""
    return (8 * lane(priors[row], seat) + 8 + row) & ((taken >> row & 1) - 1)


cdef inline void rank_rows(
    const Stage* stage, const Lanes* priors, int seat, u64 queue, int taken, int players, int* out
) noexcept nogil:
    """`queue` has the seats that pick after this one in the column, as `pick_order` gives them."""
    cdef int row, other, first = 0, second = 0
    for row in range(players + 1):
        out[row] = rank(priors, seat, taken, row)
        out[row] += 8 * stage.overtake * popcount(taken >> row) * (out[row] > 0)
    if queue:
        for row in range(players + 1):
            other = rank(priors, lowest(queue) & 3, taken, row)
            first, second = max(first, other), max(second, min(first, other))
        out[first & 7] += 8 * ((first - second) // 8 * stage.denial // POINT)


cdef inline int best_row(const int* ranks, int taken, int players) noexcept nogil:
    cdef int row, best = 8 + lowest(~taken)  # an open row, even if strange cards have upset the lanes
    for row in range(players + 1):
        best = max(best, ranks[row])
    return best & 7


cdef inline u64 pick_order(const Garden* garden, int players) noexcept nogil:
    """FL-8: a bit for each waiting seat, at 4 * its row + the seat."""
    cdef u64 queue = 0
    cdef int seat
    for seat in range(players):
        queue |= <u64>(garden.waiting >> seat & 1) << 4 * garden.pawn[seat] + seat
    return queue


cdef inline void weigh_column(
    const Setup* setup, const Faces* faces, const Stage* stage, const Rollout* rollout, u64 random,
    int players, Lanes* out
) noexcept nogil:
    cdef int row
    score_column(setup, faces, stage, &rollout.sums, &rollout.garden, rollout.ahead, players, out)
    for row in range(players + 1):
        out[row] += random >> 3 * row & NOISE * ONES


cdef inline void play_column(
    const Setup* setup, Policy policy, Rollout* rollout, Prefix* prefix, u64 random, int players
) noexcept nogil:
    cdef Garden* garden = &rollout.garden
    cdef Lanes priors[2][MAX_ROWS]
    cdef const Stage* stages[2]
    cdef int ranks[MAX_ROWS]
    cdef Lanes shown = 0
    cdef int seat, row, card, own, taken = enter_column(setup, rollout, players)
    cdef int top = top_cell(setup, garden, garden.step)
    cdef u64 queue = pick_order(garden, players)
    stages[0] = &policy.stages.at[garden.day][garden.step]
    if prefix.left < popcount(queue):
        weigh_column(setup, policy.faces, stages[0], rollout, random, players, priors[0])
    if policy.first_seat != NULL:
        stages[1] = &policy.first_seat.at[garden.day][garden.step]
        weigh_column(setup, policy.faces, stages[1], rollout, random, players, priors[1])
    while queue:
        seat, queue = lowest(queue) & 3, queue & queue - 1
        if prefix.left:
            row, prefix.rows, prefix.left = prefix.rows[0], prefix.rows + 1, prefix.left - 1
        else:
            own = (policy.first_seat != NULL) & (seat == 0)
            rank_rows(stages[own], priors[own], seat, queue, taken, players, ranks)
            row = best_row(ranks, taken, players)
        card, taken, garden.pawn[seat] = rollout.cards[top + row], taken | 1 << row, row
        garden.stones[seat] += garden.stone_cells >> top + row & 1
        if card >= FIRST_DESIRE:
            note_desire(setup, policy.faces, &rollout.sums, seat, card - FIRST_DESIRE)
        else:
            count_symbols(policy.faces, &rollout.sums, seat, card)
            shown |= in_lane(policy.faces.shows[card], seat)
            if setup.arrangements >> card & 1:
                note_arrangement(policy.faces, &rollout.sums, seat, card, garden.held[seat][GARDEN])
        collect(garden, seat, card)
    cover_goals(&rollout.sums, shown)
    garden.waiting = bit(players) - 1


cdef inline void play_days(
    const Setup* setup, Policy policy, Rollout* rollout, Prefix prefix, Rng* rng, int players
) noexcept nogil:
    cdef Garden* garden = &rollout.garden
    cdef int seat, slot, claims
    while True:
        deal_cards(setup, rollout, rng, players)
        while garden.step < setup.columns:
            play_column(setup, policy, rollout, &prefix, next64(rng), players)
            garden.step += 1
        for seat in range(players):
            for slot in range(BOUNTIES):  # FL-19
                claims = (garden.claimed[seat][slot] == 0) & lane(rollout.sums.goals[slot].covered >> 7, seat)
                garden.claimed[seat][slot] += claims * (garden.day + 1)
        if garden.day == DAYS - 1:
            garden.head.actor = NOBODY
            return
        garden.day += 1
        lay_out_garden(setup, garden)


cdef inline void finish_rollout(
    const Setup* setup, Policy policy, Rollout* rollout, Prefix prefix, Rng* rng
) noexcept nogil:
    if setup.players == 2:  # a constant lets the compiler unroll the loops over seats and rows
        play_days(setup, policy, rollout, prefix, rng, 2)
    elif setup.players == 3:
        play_days(setup, policy, rollout, prefix, rng, 3)
    else:
        play_days(setup, policy, rollout, prefix, rng, 4)


cdef inline void score_moves(
    const Setup* setup, Policy policy, const Garden* garden, const Move* moves, int count, float* out
) noexcept nogil:
    cdef Rollout rollout
    cdef Lanes priors[MAX_ROWS]
    cdef int ranks[MAX_ROWS]
    cdef const Stage* stage = &policy.stages.at[garden.day][garden.step]
    cdef u64 queue = pick_order(garden, setup.players)
    begin_rollout(setup, policy.faces, garden, &rollout)
    cdef int i, taken = enter_column(setup, &rollout, setup.players)
    weigh_column(setup, policy.faces, stage, &rollout, 0, setup.players, priors)
    queue &= queue - 1
    rank_rows(stage, priors, garden.head.actor, queue, taken, setup.players, ranks)
    for i in range(count):
        out[i] = (ranks[moves[i]] // 8 - NEUTRAL) / <float>POINT
