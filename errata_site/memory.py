"""Keeping a worker's memory near what it really uses."""

import ctypes
import platform

from rules.text.cache import MEGABYTE

# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def tune_allocator() -> None:
    """Call it before any thread starts.

    Left alone, glibc gives each thread a heap that the others can't reuse, and after one large
    reply it keeps blocks of that size for good.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, MEGABYTE)
        mallopt(_M_TRIM_THRESHOLD, 2 * MEGABYTE)
