"""The keywords of each call. glsort/descriptions.hpp says what they mean.

Fields and enumerators stand in the order of glsort.h, because the C structs are derived from them.
"""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from ._fields import (
    U32,
    U64,
    Buffer,
    Bytes,
    Comparator,
    Flag,
    Float,
    KeyFunction,
    Limit,
    Log,
    Matrix,
    Text,
    buffers,
    handle,
)
from ._structs import array_of

Path = Literal["automatic", "portable", "subgroup", "onesweep"]
KeyType = Literal["u32", "i32", "f32", "u64", "i64", "f64", "u32x2", "i32x2", "u16", "i16", "f16", "u8", "i8"]
Order = Literal["ascending", "descending"]
DepthMetric = Literal["view_depth", "distance"]
DepthOrder = Literal["back_to_front", "front_to_back"]
Culling = Literal["none", "sides", "frustum", "frustum_zero_to_one"]
Forward = Literal["negative_z", "positive_z"]
Primitive = Literal["points", "triangles", "quads"]
IndexType = Literal["u32", "u16"]
PositionFormat = Literal["f32", "f16", "unorm16"]
KeySteps = Literal["even", "relative"]
Reduction = Literal["sum", "min", "max"]


class Options(TypedDict, total=False):
    path: Path
    restore_bindings: Flag
    barrier_before: Flag
    barrier_after: Flag
    debug_groups: Flag
    record_timings: Flag
    log: Log
    program_cache: Bytes


class SortDesc(TypedDict, total=False):
    key_type: KeyType
    keys: Buffer
    count: U64
    values: Buffer
    value_size: U32
    write_indices: Flag
    order: Order
    begin_bit: U32
    end_bit: U32
    count_buffer: Buffer
    segment_offsets: Buffer
    segment_count: U64
    scratch: Buffer
    keys_out: Buffer
    values_out: Buffer
    limit: Limit
    segment_ends: Buffer
    segment_count_buffer: Buffer


class ComparatorDesc(TypedDict, total=False):
    record_size: U32
    source: Text


class RecordSortDesc(TypedDict, total=False):
    comparator: Annotated[Comparator, handle(Comparator)]
    records: Buffer
    count: U64
    indices: Buffer
    count_buffer: Buffer
    buffers: Annotated[Sequence[Buffer], buffers(2)]
    parameters: Bytes
    scratch: Buffer


class DepthSortDesc(TypedDict, total=False):
    position_stride: U32
    positions: Buffer
    count: U64
    input_indices: Buffer
    count_buffer: Buffer
    indices: Buffer
    visible_count: Buffer
    model_view: Matrix
    metric: DepthMetric
    order: DepthOrder
    culling: Culling
    projection: Matrix
    cull_margin: Float
    key_bits: U32
    min_depth: Float
    max_depth: Float
    key_steps: KeySteps
    scratch: Buffer
    transforms: Buffer
    transform_indices: Buffer
    radii: Buffer
    transform_index_stride: U32
    radius_stride: U32
    forward: Forward
    primitive: Primitive
    index_type: IndexType
    position_format: PositionFormat
    limit: Limit
    instance_count: U64


class KeyFunctionDesc(TypedDict, total=False):
    key_type: KeyType
    source: Text


class ComputedSortDesc(TypedDict, total=False):
    order: Order
    function: Annotated[KeyFunction, handle(KeyFunction)]
    count: U64
    count_buffer: Buffer
    buffers: Annotated[Sequence[Buffer], buffers(4)]
    parameters: Bytes
    limit: Limit
    indices: Buffer
    keys_out: Buffer
    visible_count: Buffer
    scratch: Buffer
    begin_bit: U32
    end_bit: U32


class RangesDesc(TypedDict, total=False):
    key_type: KeyType
    keys: Buffer
    begin_bit: U32
    end_bit: U32
    count: U64
    count_buffer: Buffer
    offsets: Buffer
    range_count: U64


class GatherArray(TypedDict, total=False):
    source: Buffer
    target: Buffer
    element_size: U32


class GatherDesc(TypedDict, total=False):
    indices: Buffer
    count: U64
    count_buffer: Buffer
    arrays: Annotated[Sequence[GatherArray], array_of(GatherArray)]


class ScanDesc(TypedDict, total=False):
    input: Buffer
    output: Buffer
    total: Buffer
    count: U64
    count_buffer: Buffer
    scratch: Buffer


class RunsDesc(TypedDict, total=False):
    key_type: KeyType
    keys: Buffer
    begin_bit: U32
    end_bit: U32
    count: U64
    count_buffer: Buffer
    offsets: Buffer
    keys_out: Buffer
    run_count: Buffer
    scratch: Buffer


class ReduceDesc(TypedDict, total=False):
    type: KeyType
    input: Buffer
    components: U32
    stride: U32
    op: Reduction
    count: U64
    count_buffer: Buffer
    indices: Buffer
    segment_offsets: Buffer
    segment_count: U64
    segment_count_buffer: Buffer
    output: Buffer
    scratch: Buffer
