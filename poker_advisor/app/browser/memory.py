"""Hands freed memory back to the system. Windows and macOS do that by themselves, and glibc must be told.

It gives each thread a heap of its own, and keeps up to 64 MB of freed arrays at the end of each but the first.
"""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Before any thread starts."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def trim_heap() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
