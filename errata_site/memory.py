"""Keeping a worker's memory near what it really uses."""

import ctypes
import gc
import platform

from rules.text.cache import MEGABYTE

# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def prepare_to_fork() -> None:
    """Call it once the code is loaded."""
    gc.collect()
    # A collection writes to each object that it looks at, and the workers could share no page.
    gc.freeze()
    if platform.libc_ver()[0] == "glibc":
        _tune_glibc(ctypes.CDLL(None))


def _tune_glibc(libc: ctypes.CDLL) -> None:
    # Left alone, it gives each thread a heap that the others can't reuse.
    libc.mallopt(_M_ARENA_MAX, 1)
    # And after one large reply, it would keep blocks of that size for good.
    libc.mallopt(_M_MMAP_THRESHOLD, MEGABYTE // 4)
    libc.mallopt(_M_TRIM_THRESHOLD, 2 * MEGABYTE)
    libc.malloc_trim(0)
