"""The shared library, which lies in this package."""

import ctypes
import sys
from importlib.resources import files

library = ctypes.CDLL(str(files("glsort") / ("glsort.dll" if sys.platform == "win32" else "libglsort.so")))

# Every other function returns a 32-bit status, which is ctypes' default, or nothing.
library.glsort_version.restype = ctypes.c_char_p
library.glsort_status_name.restype = ctypes.c_char_p
library.glsort_message.restype = ctypes.c_char_p
