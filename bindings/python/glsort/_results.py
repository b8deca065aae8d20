"""What a sorter tells about itself, and the C structs in which it does."""

import ctypes
from dataclasses import dataclass
from typing import get_args

from ._descriptions import Path
from ._fields import decode


@dataclass(frozen=True)
class Info:
    software_renderer: bool
    vendor: str
    renderer: str
    gl_version: str
    step_down_reason: str
    subgroup_width: int
    path: Path
    programs_compiled: int
    programs_from_cache: int
    scratch_bytes: int


@dataclass(frozen=True)
class StepTiming:
    name: str
    #: Counts from 0. It is -1 for a step that belongs to no single pass.
    pass_: int
    nanoseconds: int


@dataclass(frozen=True)
class Timings:
    sort_number: int
    nanoseconds: int
    steps: list[StepTiming]


class glsort_info(ctypes.Structure):
    _fields_ = (
        ("struct_size", ctypes.c_uint32),
        ("software_renderer", ctypes.c_uint32),
        ("vendor", ctypes.c_char_p),
        ("renderer", ctypes.c_char_p),
        ("gl_version", ctypes.c_char_p),
        ("step_down_reason", ctypes.c_char_p),
        ("subgroup_width", ctypes.c_uint32),
        ("path", ctypes.c_int32),
        ("programs_compiled", ctypes.c_uint32),
        ("programs_from_cache", ctypes.c_uint32),
        ("scratch_bytes", ctypes.c_uint64),
    )

    def to_python(self) -> Info:
        values = {member[0]: getattr(self, member[0]) for member in self._fields_[1:]}
        values |= {name: decode(value) for name, value in values.items() if isinstance(value, bytes)}
        values |= {"software_renderer": bool(self.software_renderer), "path": get_args(Path)[self.path]}
        return Info(**values)


class glsort_step_timing(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("pass", ctypes.c_int32), ("nanoseconds", ctypes.c_uint64))

    def to_python(self) -> StepTiming:
        return StepTiming(decode(self.name), getattr(self, "pass"), self.nanoseconds)


class glsort_timings(ctypes.Structure):
    _fields_ = (
        ("struct_size", ctypes.c_uint32),
        ("sort_number", ctypes.c_uint64),
        ("nanoseconds", ctypes.c_uint64),
        ("steps", ctypes.POINTER(glsort_step_timing)),
        ("step_count", ctypes.c_size_t),
    )

    def to_python(self) -> Timings | None:
        steps = [self.steps[i].to_python() for i in range(self.step_count)]
        return Timings(self.sort_number, self.nanoseconds, steps) if self.sort_number else None
