# What makes a position sound.
from ...bits cimport bit, popcount, u64
from .state cimport (DESIRE, EMPTY, FACE_DOWN, GARDEN, PICK, REVEAL, Garden, Setup, column_at, deck_of_row,
                     is_unknown, top_cell)


cdef inline int broken_invariant(const Setup* setup, const Garden* garden) noexcept nogil:
    cdef u64 placed[2]
    cdef int unknown[2]
    cdef int deck, seat, cell, content, step, turns, cards, free = 0
    cdef int revealed = garden.cursor if garden.phase == REVEAL else -1
    for deck in range(2):
        placed[deck], unknown[deck] = garden.pool[deck], 0
        for seat in range(setup.players):
            if placed[deck] & garden.held[seat][deck]:
                return 1  # a card is held twice, or held and unseen
            placed[deck] |= garden.held[seat][deck]
    for cell in range(setup.rows * setup.columns):
        content, deck = garden.cells[cell], deck_of_row(setup, cell % setup.rows)
        if content < FACE_DOWN:
            if content >> 6 != deck or placed[deck] >> (content & 63) & 1:
                return 2  # a card is in the wrong row, or also elsewhere
            placed[deck] |= bit(content & 63)
        if content >= EMPTY and garden.stone_cells >> cell & 1:
            return 3  # a set-up stone lies on no card
        if setup.solo:
            unknown[deck] += content == FACE_DOWN and (deck == DESIRE or cell == revealed)
        else:
            step = column_at(setup, garden.day, cell // setup.rows)
            unknown[deck] += is_unknown(content) and step >= garden.step
    if placed[GARDEN] & ~setup.decks[GARDEN] or placed[DESIRE] & ~setup.decks[DESIRE]:
        return 4  # a card is not of this game
    if popcount(garden.pool[DESIRE]) < unknown[DESIRE] + garden.desire_deck:
        return 5  # the desires do not suffice
    if popcount(garden.pool[GARDEN]) < unknown[GARDEN]:
        return 6  # the garden cards do not suffice
    for seat in range(setup.players):
        turns = garden.day * setup.columns + garden.step + 1 - (garden.waiting >> seat & 1)
        turns -= garden.phase == REVEAL and garden.mover == seat
        cards = popcount(garden.held[seat][GARDEN]) + popcount(garden.held[seat][DESIRE])
        if cards > turns or cards < turns and not setup.solo:
            return 7  # not one card for each turn
    for cell in range(setup.rows):
        free += garden.cells[top_cell(setup, garden, garden.step) + cell] != EMPTY
    if garden.phase == PICK and free != popcount(garden.waiting) + setup.rows - setup.players:
        return 8  # FL-9: the wrong number of choices
    return 0
