"""Gives Python the `cpdef` enums of state.pxd."""
