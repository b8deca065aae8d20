"""Sorts OpenGL buffers with compute shaders.

With an OpenGL context current:

    sorter = glsort.Sorter()
    sorter.sort(keys=buffer, key_type="f32", count=count)
"""

from ._descriptions import (
    ComputedSortDesc,
    DepthSortDesc,
    GatherArray,
    GatherDesc,
    Options,
    RangesDesc,
    RecordSortDesc,
    ReduceDesc,
    RunsDesc,
    ScanDesc,
    SortDesc,
)
from ._fields import FUTURE_BUFFER, BufferRef, Comparator, KeyFunction
from ._handle import Error
from ._library import library as _c
from ._results import Info, StepTiming, Timings
from ._sorter import Sorter

__all__ = [
    "FUTURE_BUFFER",
    "BufferRef",
    "Comparator",
    "ComputedSortDesc",
    "DepthSortDesc",
    "Error",
    "GatherArray",
    "GatherDesc",
    "Info",
    "KeyFunction",
    "Options",
    "RangesDesc",
    "RecordSortDesc",
    "ReduceDesc",
    "RunsDesc",
    "ScanDesc",
    "SortDesc",
    "Sorter",
    "StepTiming",
    "Timings",
]
__version__: str = _c.glsort_version().decode()
