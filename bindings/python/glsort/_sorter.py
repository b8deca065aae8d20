"""One method for each function of glsort.h."""

from collections.abc import Mapping
from ctypes import byref, c_size_t, c_uint64, c_void_p, string_at
from typing import Self, Unpack, get_args

from ._descriptions import (
    ComparatorDesc,
    ComputedSortDesc,
    DepthSortDesc,
    GatherDesc,
    KeyFunctionDesc,
    KeyType,
    Options,
    Path,
    RangesDesc,
    RecordSortDesc,
    ReduceDesc,
    RunsDesc,
    ScanDesc,
    SortDesc,
)
from ._fields import Comparator, KeyFunction, enumeration, handle
from ._handle import Handle
from ._library import library
from ._results import Info, Timings, glsort_info, glsort_timings
from ._structs import initialised, to_c


class Sorter:
    """Belongs to the OpenGL context that is current when it is created.

    Each operation has four methods, which take the same keywords. The first queues it on the GPU. After
    `prepare`, such operations compile nothing, allocate nothing and never wait. `scratch_size` gives the
    bytes that `scratch` needs, and `max_count` the largest count on this device.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        self._handle = Handle(to_c(Options, options))

    def close(self) -> None:
        """Frees the sorter. If its context is not current, its GL objects end with that context."""
        self._handle.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _run(self, function: str, description: type, keywords: Mapping[str, object]) -> None:
        self._handle.call(function, byref(to_c(description, keywords)))

    def _ask(self, function: str, description: type, keywords: Mapping[str, object]) -> int:
        answer = c_uint64()
        self._handle.call(function, byref(to_c(description, keywords)), byref(answer))
        return answer.value

    # ---- Keys ----

    def sort(self, **desc: Unpack[SortDesc]) -> None:
        """Sorts keys stably, with or without a payload. `keys` and `count` are required."""
        self._run("glsort_sort", SortDesc, desc)

    def prepare(self, **desc: Unpack[SortDesc]) -> None:
        self._run("glsort_prepare", SortDesc, desc)

    def scratch_size(self, **desc: Unpack[SortDesc]) -> int:
        return self._ask("glsort_scratch_size", SortDesc, desc)

    def max_count(self, **desc: Unpack[SortDesc]) -> int:
        return self._ask("glsort_max_count", SortDesc, desc)

    # ---- Records ----

    def sort_records(self, **desc: Unpack[RecordSortDesc]) -> None:
        """Sorts records stably. `comparator`, `records` and `count` are required."""
        self._run("glsort_sort_records", RecordSortDesc, desc)

    def prepare_records(self, **desc: Unpack[RecordSortDesc]) -> None:
        self._run("glsort_prepare_records", RecordSortDesc, desc)

    def scratch_size_records(self, **desc: Unpack[RecordSortDesc]) -> int:
        return self._ask("glsort_scratch_size_records", RecordSortDesc, desc)

    def max_count_records(self, **desc: Unpack[RecordSortDesc]) -> int:
        return self._ask("glsort_max_count_records", RecordSortDesc, desc)

    def create_comparator(self, source: str, record_size: int) -> Comparator:
        """Compiles GLSL that declares `struct Record` and `bool less(Record a, Record b)`."""
        desc, created = to_c(ComparatorDesc, {"source": source, "record_size": record_size}), Comparator()
        self._handle.call("glsort_create_comparator", byref(desc), byref(created))
        return created

    def destroy_comparator(self, comparator: Comparator) -> None:
        self._handle.call("glsort_destroy_comparator", handle(Comparator).convert("comparator", comparator))

    # ---- Depth order ----

    def sort_depth(self, **desc: Unpack[DepthSortDesc]) -> None:
        """Writes an index buffer in depth order. `positions`, `count` and `indices` are required."""
        self._run("glsort_sort_depth", DepthSortDesc, desc)

    def prepare_depth(self, **desc: Unpack[DepthSortDesc]) -> None:
        self._run("glsort_prepare_depth", DepthSortDesc, desc)

    def scratch_size_depth(self, **desc: Unpack[DepthSortDesc]) -> int:
        return self._ask("glsort_scratch_size_depth", DepthSortDesc, desc)

    def max_count_depth(self, **desc: Unpack[DepthSortDesc]) -> int:
        return self._ask("glsort_max_count_depth", DepthSortDesc, desc)

    # ---- Key functions ----

    def sort_computed(self, **desc: Unpack[ComputedSortDesc]) -> None:
        """Writes the kept elements' indices in key order. `function`, `count` and `indices` are required."""
        self._run("glsort_sort_computed", ComputedSortDesc, desc)

    def prepare_computed(self, **desc: Unpack[ComputedSortDesc]) -> None:
        self._run("glsort_prepare_computed", ComputedSortDesc, desc)

    def scratch_size_computed(self, **desc: Unpack[ComputedSortDesc]) -> int:
        return self._ask("glsort_scratch_size_computed", ComputedSortDesc, desc)

    def max_count_computed(self, **desc: Unpack[ComputedSortDesc]) -> int:
        return self._ask("glsort_max_count_computed", ComputedSortDesc, desc)

    def create_key_function(self, source: str, key_type: KeyType = "u32") -> KeyFunction:
        """Compiles GLSL that declares `bool key(uint element, out T k)`."""
        desc, created = to_c(KeyFunctionDesc, {"source": source, "key_type": key_type}), KeyFunction()
        self._handle.call("glsort_create_key_function", byref(desc), byref(created))
        return created

    def destroy_key_function(self, function: KeyFunction) -> None:
        self._handle.call("glsort_destroy_key_function", handle(KeyFunction).convert("function", function))

    # ---- Ranges ----

    def find_ranges(self, **desc: Unpack[RangesDesc]) -> None:
        """Writes to `offsets` where each of `range_count` values begins in sorted keys."""
        self._run("glsort_find_ranges", RangesDesc, desc)

    def prepare_ranges(self, **desc: Unpack[RangesDesc]) -> None:
        self._run("glsort_prepare_ranges", RangesDesc, desc)

    def scratch_size_ranges(self, **desc: Unpack[RangesDesc]) -> int:
        return self._ask("glsort_scratch_size_ranges", RangesDesc, desc)

    def max_count_ranges(self, **desc: Unpack[RangesDesc]) -> int:
        return self._ask("glsort_max_count_ranges", RangesDesc, desc)

    # ---- Gather ----

    def gather(self, **desc: Unpack[GatherDesc]) -> None:
        """target[i] = source[indices[i]] for each array. `indices` and `count` are required."""
        self._run("glsort_gather", GatherDesc, desc)

    def prepare_gather(self, **desc: Unpack[GatherDesc]) -> None:
        self._run("glsort_prepare_gather", GatherDesc, desc)

    def scratch_size_gather(self, **desc: Unpack[GatherDesc]) -> int:
        return self._ask("glsort_scratch_size_gather", GatherDesc, desc)

    def max_count_gather(self, **desc: Unpack[GatherDesc]) -> int:
        return self._ask("glsort_max_count_gather", GatherDesc, desc)

    # ---- Scan ----

    def scan(self, **desc: Unpack[ScanDesc]) -> None:
        """An exclusive prefix sum of u32. `input` and `count` are required."""
        self._run("glsort_scan", ScanDesc, desc)

    def prepare_scan(self, **desc: Unpack[ScanDesc]) -> None:
        self._run("glsort_prepare_scan", ScanDesc, desc)

    def scratch_size_scan(self, **desc: Unpack[ScanDesc]) -> int:
        return self._ask("glsort_scratch_size_scan", ScanDesc, desc)

    def max_count_scan(self, **desc: Unpack[ScanDesc]) -> int:
        return self._ask("glsort_max_count_scan", ScanDesc, desc)

    # ---- Runs ----

    def find_runs(self, **desc: Unpack[RunsDesc]) -> None:
        """Finds the runs of equal keys. `keys`, `count`, `offsets` and `run_count` are required."""
        self._run("glsort_find_runs", RunsDesc, desc)

    def prepare_runs(self, **desc: Unpack[RunsDesc]) -> None:
        self._run("glsort_prepare_runs", RunsDesc, desc)

    def scratch_size_runs(self, **desc: Unpack[RunsDesc]) -> int:
        return self._ask("glsort_scratch_size_runs", RunsDesc, desc)

    def max_count_runs(self, **desc: Unpack[RunsDesc]) -> int:
        return self._ask("glsort_max_count_runs", RunsDesc, desc)

    # ---- Reductions ----

    def reduce(self, **desc: Unpack[ReduceDesc]) -> None:
        """Reduces the whole input, or each segment. `input`, `count` and `output` are required."""
        self._run("glsort_reduce", ReduceDesc, desc)

    def prepare_reduce(self, **desc: Unpack[ReduceDesc]) -> None:
        self._run("glsort_prepare_reduce", ReduceDesc, desc)

    def scratch_size_reduce(self, **desc: Unpack[ReduceDesc]) -> int:
        return self._ask("glsort_scratch_size_reduce", ReduceDesc, desc)

    def max_count_reduce(self, **desc: Unpack[ReduceDesc]) -> int:
        return self._ask("glsort_max_count_reduce", ReduceDesc, desc)

    # ---- Information, timings, programs and memory ----

    def get_info(self) -> Info:
        info = initialised(glsort_info)
        with self._handle.using() as pointer:
            self._handle.check(library.glsort_get_info(pointer, byref(info)))
            return info.to_python()

    def check_path(self, path: Path) -> None:
        """Raises an Error with the reason if this device cannot run the path."""
        self._handle.call("glsort_check_path", enumeration(get_args(Path)).convert("path", path))

    def poll_timings(self) -> Timings | None:
        """With `record_timings`: the newest sort that the GPU has finished since the last poll, if any."""
        timings = initialised(glsort_timings)
        with self._handle.using() as pointer:
            self._handle.check(library.glsort_poll_timings(pointer, byref(timings)))
            return timings.to_python()

    def save_programs(self) -> bytes:
        """Gives the bytes for `program_cache` in a later run."""
        data, size = c_void_p(), c_size_t()
        with self._handle.using() as pointer:
            self._handle.check(library.glsort_save_programs(pointer, byref(data), byref(size)))
            return string_at(data, size.value)

    def release_scratch(self) -> None:
        with self._handle.using() as pointer:
            library.glsort_release_scratch(pointer)
