"""The types that a field can have. Each says how a Python value is checked and how C stores it."""

import ctypes
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Protocol, SupportsIndex, get_args, runtime_checkable


@dataclass(frozen=True)
class Field:
    c_type: Any
    #: Raises TypeError or ValueError with a text that reads on from the field's name.
    to_c: Callable[[Any], Any]

    def convert(self, name: str, value: object) -> Any:
        try:
            return self.to_c(value)
        except TypeError as error:
            raise TypeError(f"{name} {error}") from None
        except ValueError as error:
            raise ValueError(f"{name} {error}") from None


def wrong_type(value: object, wanted: str) -> TypeError:
    return TypeError(f"must be {wanted}, not {type(value).__name__}")


# ---- Numbers and enumerators ----


def _unsigned(value: object, bits: int) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise wrong_type(value, "an integer")
    number = operator.index(value)
    # ctypes would drop the high bits.
    if not 0 <= number < 1 << bits:
        raise ValueError(f"must be from 0 to 2**{bits} - 1, not {number}")
    return number


def _unsigned_or_most(value: object) -> int:
    return (1 << 64) - 1 if value is None else _unsigned(value, 64)


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(value, "True or False")
    return value


def _float(value: Any) -> float:
    if not hasattr(value, "__float__"):
        raise wrong_type(value, "a number")
    return float(value)


def enumeration(names: tuple[str, ...]) -> Field:
    """C numbers the names from 0, in this order."""

    def to_c(value: object) -> int:
        if isinstance(value, str) and value in names:
            return names.index(value)
        kind = ValueError if isinstance(value, str) else TypeError
        raise kind(f"must be one of {', '.join(map(repr, names))}, not {value!r}")

    return Field(ctypes.c_int32, to_c)


U32 = Annotated[SupportsIndex, Field(ctypes.c_uint32, lambda value: _unsigned(value, 32))]
U64 = Annotated[SupportsIndex, Field(ctypes.c_uint64, lambda value: _unsigned(value, 64))]
Limit = Annotated[SupportsIndex | None, Field(ctypes.c_uint64, _unsigned_or_most)]
Flag = Annotated[bool, Field(ctypes.c_uint32, _flag)]
Float = Annotated[float, Field(ctypes.c_float, _float)]


# ---- Matrices ----


class Array(Protocol):
    """Such as a NumPy array."""

    def tolist(self) -> Any: ...


def _matrix(value: Any) -> tuple[float, ...]:
    items = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(items, list | tuple):
        raise wrong_type(value, "a 4x4 array or 16 numbers")
    if len(items) == 4 and all(isinstance(row, list | tuple) and len(row) == 4 for row in items):
        items = [row[column] for column in range(4) for row in items]
    if len(items) != 16:
        raise ValueError("must have the shape (4, 4) or (16,)")
    return tuple(map(_float, items))


#: A 4x4 array is indexed [row, column], as in `matrix @ vector`. 16 numbers are column-major.
Matrix = Annotated[Array | Sequence[float] | Sequence[Sequence[float]], Field(ctypes.c_float * 16, _matrix)]


# ---- Buffers ----


@runtime_checkable
class ModernGLBuffer(Protocol):
    @property
    def glo(self) -> int: ...

    # Textures and programs have a `glo` too, which could be the name of an unrelated buffer.
    def bind_to_storage_buffer(self) -> None: ...


@dataclass(frozen=True)
class BufferRef:
    """A range of a buffer, in bytes. Without a size it reaches to the buffer's end."""

    buffer: SupportsIndex | ModernGLBuffer
    offset: SupportsIndex = 0
    size: SupportsIndex | None = None


#: Stands for a buffer that does not exist yet, in `prepare`, `scratch_size` and `max_count`.
FUTURE_BUFFER = BufferRef((1 << 32) - 1)


class CBufferRef(ctypes.Structure):
    _fields_ = (("buffer", ctypes.c_uint32), ("offset", ctypes.c_uint64), ("size", ctypes.c_uint64))


def _buffer_name(value: object) -> int:
    # A NumPy array has __index__ too.
    if isinstance(value, SupportsIndex) and not hasattr(value, "__len__"):
        return _unsigned(value, 32)
    if not isinstance(value, ModernGLBuffer):
        raise wrong_type(value, "a GL buffer's name, a moderngl Buffer or a BufferRef")
    # A released Buffer keeps its name, which another buffer may have by now.
    if type(getattr(value, "mglo", None)).__name__ == "InvalidObject":
        raise ValueError("is a Buffer that was released")
    return value.glo


def _buffer(value: Any) -> CBufferRef:
    ref = value if isinstance(value, BufferRef) else BufferRef(0 if value is None else value)
    return CBufferRef(_buffer_name(ref.buffer), _unsigned(ref.offset, 64), _unsigned_or_most(ref.size))


def buffers(length: int) -> Field:
    def to_c(value: object) -> tuple[CBufferRef, ...]:
        if not isinstance(value, list | tuple):
            raise wrong_type(value, "a list of buffers")
        if len(value) > length:
            raise ValueError(f"must hold at most {length} buffers, not {len(value)}")
        return tuple(map(_buffer, [*value, *[None] * (length - len(value))]))

    return Field(CBufferRef * length, to_c)


Buffer = Annotated[SupportsIndex | ModernGLBuffer | BufferRef | None, Field(CBufferRef, _buffer)]


# ---- Pointers ----


class Span(ctypes.Structure):
    """Two fields of C: a pointer, and the size or count that follows it."""

    _fields_ = (("data", ctypes.c_char_p), ("size", ctypes.c_size_t))


def _bytes(value: Any) -> Span:
    try:
        data = memoryview(value).tobytes()
    except TypeError:
        raise wrong_type(value, "bytes or an array") from None
    return Span(data, len(data))


def _text(value: object) -> Span:
    if not isinstance(value, str):
        raise wrong_type(value, "a string")
    return _bytes(value.encode())


Bytes = Annotated[bytes | bytearray | memoryview | Array, Field(Span, _bytes)]
Text = Annotated[str, Field(Span, _text)]

LogLevel = Literal["info", "warning", "error"]
_CLogFunction = ctypes.CFUNCTYPE(None, ctypes.c_int32, ctypes.c_char_p, ctypes.c_void_p)


class CLog(ctypes.Structure):
    """Two fields of C: the function and its user pointer."""

    _fields_ = (("function", _CLogFunction), ("user", ctypes.c_void_p))


def decode(text: bytes) -> str:
    """A driver's strings and logs need not be UTF-8."""
    return text.decode(errors="replace")


def _log(value: object) -> CLog:
    if not callable(value):
        raise wrong_type(value, "a function of a level and a message")
    return CLog(_CLogFunction(lambda level, message, _: value(get_args(LogLevel)[level], decode(message))))


Log = Annotated[Callable[[LogLevel, str], object], Field(CLog, _log)]


# ---- Handles ----


class Comparator(ctypes.Structure):
    """GLSL that orders records, compiled by one sorter."""

    _fields_ = (("opaque", ctypes.c_uint64 * 2),)


class KeyFunction(ctypes.Structure):
    """GLSL that makes each element's key, compiled by one sorter."""

    _fields_ = (("opaque", ctypes.c_uint64 * 2),)


def handle(kind: type) -> Field:
    def to_c(value: object) -> object:
        if not isinstance(value, kind):
            raise wrong_type(value, f"a {kind.__name__}")
        return value

    return Field(kind, to_c)
