"""Ends a process that has hung, so that whatever launched it starts it again."""

import ctypes
import os
import signal
import time

_SIGEV_SIGNAL = 0


class _SignalEvent(ctypes.Structure):
    """Linux's `struct sigevent`."""

    _fields_ = (
        ("value", ctypes.c_void_p),
        ("number", ctypes.c_int),
        ("notify", ctypes.c_int),
        ("unused", ctypes.c_byte * 56),
    )


class Watchdog:
    """A kernel timer that sends SIGKILL. Unlike a thread or an alarm, it also ends a process that
    is suspended or deadlocked, and it needs no help from the launcher."""

    def __init__(self, seconds: int) -> None:
        self._library = ctypes.CDLL("librt.so.1", use_errno=True)
        self._timer = ctypes.c_void_p()
        event = ctypes.byref(_SignalEvent(number=signal.SIGKILL, notify=_SIGEV_SIGNAL))
        if self._library.timer_create(time.CLOCK_MONOTONIC, event, ctypes.byref(self._timer)):
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        self.feed(seconds)

    def feed(self, seconds: int) -> None:
        """Let the process live for so long from now."""
        once = (ctypes.c_long * 4)(0, 0, seconds, 0)  # This is a `struct itimerspec`.
        self._library.timer_settime(self._timer, 0, once, None)
