"""Finds the window system whose OpenGL context is current on this thread."""

import ctypes
import functools
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple


class WindowSystem(NamedTuple):
    current_context: Callable[[], int | None]
    get_proc: Callable[[bytes], int | None]


def _from_library(library: ctypes.CDLL, current_context: str, get_proc: str) -> WindowSystem:
    functions = library[current_context], library[get_proc]
    for function in functions:
        function.restype = ctypes.c_void_p
    return WindowSystem(*functions)


if sys.platform == "win32":

    @functools.cache
    def _wgl() -> WindowSystem:
        opengl32 = ctypes.WinDLL("opengl32")
        wgl = _from_library(opengl32, "wglGetCurrentContext", "wglGetProcAddress")

        def get_proc(name: bytes) -> int | None:
            # wglGetProcAddress does not know the functions of OpenGL 1.1, which the DLL exports.
            exported = getattr(opengl32, name.decode(), None)
            return ctypes.cast(exported, ctypes.c_void_p).value if exported else wgl.get_proc(name)

        return wgl._replace(get_proc=get_proc)

    _CANDIDATES = [_wgl]
else:

    @functools.cache
    def _loaded(file: str, current_context: str, get_proc: str) -> WindowSystem:
        # A library that is not loaded has no context. One that is stays loaded from here on, so a sorter's
        # function pointers stay valid after its toolkit has shut down.
        return _from_library(ctypes.CDLL(file, os.RTLD_NOLOAD), current_context, get_proc)

    _CANDIDATES: list[Callable[[], WindowSystem]] = [
        lambda: _loaded("libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress"),
        lambda: _loaded("libGLX.so.0", "glXGetCurrentContext", "glXGetProcAddressARB"),
        lambda: _loaded("libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB"),
    ]


def current_window_system() -> WindowSystem | None:
    for load in _CANDIDATES:
        with suppress(OSError):
            system = load()
            if system.current_context():
                return system
    return None
