"""Owns a C sorter: no call reaches one that is freed or busy, or reaches OpenGL without a context."""

import ctypes
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

from ._context import WindowSystem, current_window_system
from ._fields import decode
from ._library import library

_CGetProc = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)
_NO_CONTEXT = "no OpenGL context is current on this thread: make one current first"


class Error(Exception):
    """A refusal or a failure. `code` is the name of its status, such as "buffer_too_small"."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def _error(status: int, message: bytes) -> Error:
    return Error(decode(library.glsort_status_name(status)), decode(message))


def _free(pointer: ctypes.c_void_p, system: WindowSystem, _options: ctypes.Structure) -> None:
    """The options hold the log function, which must live until here."""
    # glsort_destroy itself notices a context that is not the sorter's, and then deletes nothing in it.
    (library.glsort_destroy if system.current_context() else library.glsort_abandon)(pointer)


class Handle:
    def __init__(self, options: ctypes.Structure) -> None:
        system = current_window_system()
        if system is None:
            raise Error("no_context", _NO_CONTEXT)
        self._system = system
        self._pointer = ctypes.c_void_p()
        message = ctypes.create_string_buffer(4096)
        status = library.glsort_create(
            _CGetProc(system.get_proc),
            ctypes.byref(options),
            ctypes.byref(self._pointer),
            message,
            ctypes.c_size_t(len(message)),
        )
        if status:
            raise _error(status, message.value)
        self._lock = threading.Lock()
        self._finalizer = weakref.finalize(self, _free, self._pointer, system, options)
        # At exit the driver may be half shut down, and the process gives everything back anyway.
        self._finalizer.atexit = False  # type: ignore[misc]  # typeshed takes this property for a slot.

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        # ctypes lets other threads run during a call. Waiting would deadlock a call from the log function.
        if not self._lock.acquire(blocking=False):
            raise RuntimeError("the sorter is busy: use it from one thread at a time, and not from its log")
        try:
            yield
        finally:
            self._lock.release()

    @contextmanager
    def using(self) -> Iterator[ctypes.c_void_p]:
        """What the library hands out stays valid within this block."""
        with self._exclusive():
            if not self._finalizer.alive:
                raise Error("invalid_sorter", "the sorter is closed: create a new one")
            if not self._system.current_context():
                raise Error("no_context", _NO_CONTEXT)
            yield self._pointer

    def check(self, status: int) -> None:
        if status:
            raise _error(status, library.glsort_message(self._pointer))

    def call(self, function: str, *arguments: object) -> None:
        with self.using() as pointer:
            self.check(getattr(library, function)(pointer, *arguments))

    def close(self) -> None:
        with self._exclusive():
            self._finalizer()
