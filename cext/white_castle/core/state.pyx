"""Gives Python the `cpdef` enums of state.pxd, and the numbers that are printed on the board."""

PRINTED_VALUES = tuple([printed_value(space) for space in range(SPACES)])
YARD_COSTS = tuple([yard_cost(yard) for yard in range(3)])
TOLLS = {space: toll_after(space) for space in range(LAST_SPACE) if toll_after(space)}
