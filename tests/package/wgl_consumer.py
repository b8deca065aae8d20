"""Sorts a buffer under WGL, with ctypes as the only binding."""

import ctypes
from ctypes import WINFUNCTYPE, c_char_p, c_size_t, c_uint, c_void_p, windll

import glsort

ARRAY_BUFFER, DYNAMIC_COPY = 0x8892, 0x88EA
user, gdi, gl = windll.user32, windll.gdi32, windll.opengl32
for function in (user.CreateWindowExA, user.GetDC, gl.wglCreateContext, gl.wglGetProcAddress):
    function.restype = c_void_p


def call(name, types, *arguments):
    WINFUNCTYPE(None, *types)(gl.wglGetProcAddress(name.encode()))(*arguments)


window = c_void_p(user.CreateWindowExA(0, b"STATIC", b"", 0, 0, 0, 16, 16, None, None, None, None))
surface = c_void_p(user.GetDC(window))
# A PIXELFORMATDESCRIPTOR begins with its size, and then the flags: draw to a window, and support OpenGL.
wanted = (c_uint * 10)(40, 0x24)
assert gdi.SetPixelFormat(surface, gdi.ChoosePixelFormat(surface, wanted), wanted)
assert gl.wglMakeCurrent(surface, c_void_p(gl.wglCreateContext(surface)))

name, keys = c_uint(), ctypes.create_string_buffer(b"333311112222", 12)
call("glGenBuffers", (c_uint, c_void_p), 1, ctypes.byref(name))
call("glBindBuffer", (c_uint, c_uint), ARRAY_BUFFER, name)
call("glBufferData", (c_uint, c_size_t, c_char_p, c_uint), ARRAY_BUFFER, 12, keys, DYNAMIC_COPY)
glsort.Sorter().sort(keys=name.value, count=3)
call("glGetBufferSubData", (c_uint, c_size_t, c_size_t, c_char_p), ARRAY_BUFFER, 0, 12, keys)
assert keys.raw == b"111122223333"
