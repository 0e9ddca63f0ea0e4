"""Keeping a worker's memory near what it really uses."""

import ctypes
import gc
import platform

from rules.text.cache import MEGABYTE

# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def tune_allocator() -> None:
    """Call it before any thread starts, such as those that compress static files."""
    if libc := _glibc():
        # Left alone, it gives each thread a heap that the others can't reuse.
        libc.mallopt(_M_ARENA_MAX, 1)
        # And after one large reply, it would keep blocks of that size for good.
        libc.mallopt(_M_MMAP_THRESHOLD, MEGABYTE // 4)
        libc.mallopt(_M_TRIM_THRESHOLD, 2 * MEGABYTE)


def prepare_to_fork() -> None:
    """Call it once the code is loaded."""
    gc.collect()
    # A collection writes to each object that it looks at, and the workers could share no page.
    gc.freeze()
    if libc := _glibc():
        libc.malloc_trim(0)


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
