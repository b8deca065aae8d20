// The arguments of each operation: sorts of keys, of records with a comparator, of positions by depth and of
// elements by a key function, and then ranges, gather, scan, runs and reduce.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace glsort {

namespace detail {

class Engine;

/// A handle to GLSL that one sorter has compiled.
class Handle {
public:
    explicit operator bool() const noexcept { return id_ != 0; }

private:
    friend class Engine;
    const void* owner_ = nullptr;
    std::uint64_t id_ = 0;
};

} // namespace detail

inline constexpr std::uint64_t to_the_end = UINT64_MAX;
inline constexpr std::uint64_t unset_count = UINT64_MAX;
inline constexpr std::uint64_t no_limit = UINT64_MAX;
inline constexpr std::uint32_t all_bits = UINT32_MAX;

/// A range of a GL buffer. The offset is any multiple of 4 bytes, or of the size of narrower numbers,
/// whatever the driver's binding alignment. A count that would reach past `size` is refused. Buffer 0 means
/// absent.
struct BufferRef {
    std::uint32_t buffer = 0;
    std::uint64_t offset = 0;
    std::uint64_t size = to_the_end;
};

/// Stands for a buffer that does not exist yet, in `prepare`, `scratch_size` and `max_count`.
inline constexpr BufferRef future_buffer{UINT32_MAX, 0, to_the_end};

/// Floats follow IEEE 754 totalOrder: -NaN, -inf, negatives, -0, +0, positives, +inf, +NaN.
/// 64-bit keys hold their low word first. Pairs order by x and then y, so x is bits 32-63.
/// 16- and 8-bit keys are packed. No type needs an extension.
enum class KeyType { u32, i32, f32, u64, i64, f64, u32x2, i32x2, u16, i16, f16, u8, i8 };

/// Both orders are stable: equal keys keep their input order.
enum class Order { ascending, descending };

/// Sorts keys, with or without a payload. The result is what std::stable_sort gives.
struct SortDesc {
    BufferRef keys;
    /// Required, and may be 0. With `count_buffer` it is the upper bound.
    std::uint64_t count = unset_count;
    KeyType key_type = KeyType::u32;

    /// Optional: a payload that moves with its key, of any multiple of 4 bytes up to 256.
    BufferRef values;
    std::uint32_t value_size = 4;
    /// `values` is not read. It receives each element's original position in `keys` as a u32.
    bool write_indices = false;

    Order order = Order::ascending;
    /// Compare only these bits of the key's order-preserving unsigned form. An empty range keeps the order.
    std::uint32_t begin_bit = 0;
    std::uint32_t end_bit = all_bits;

    /// Optional: a u32 on the GPU holds the count. It is never written or read back.
    /// Elements past it stay untouched.
    BufferRef count_buffer;

    /// Optional: `segment_count + 1` u32 offsets on the GPU, non-decreasing, clamped to the count.
    /// Each segment is sorted alone. Keys and values in no segment stay untouched.
    BufferRef segment_offsets;
    std::uint64_t segment_count = 0;

    /// Optional: `scratch_size` bytes of any content. Otherwise the sorter owns the scratch.
    BufferRef scratch;

    /// Optional. With either, `keys` and `values` are only read, and an absent output is not written.
    /// With `write_indices`, `values_out` receives the positions and `values` is absent.
    BufferRef keys_out;
    BufferRef values_out;
    /// Top-k: only the first `limit` elements of the sorted order are written, and the outputs need room
    /// for only those. It requires an output. Segment i's first `limit` are written from `i * limit` on.
    std::uint64_t limit = no_limit;

    /// Optional: segment i is [segment_offsets[i], segment_ends[i]), and both hold `segment_count` words.
    /// Segments may then lie in any order and leave gaps, but not overlap.
    BufferRef segment_ends;
    /// Optional: a u32 on the GPU holds the number of segments, and `segment_count` is its upper bound.
    BufferRef segment_count_buffer;
};

/// GLSL that orders records. It declares `struct Record` and `bool less(Record a, Record b)`, and may declare
///     layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Name { ... };    (and GLSORT_BUFFER_1)
///     layout(std140, binding = GLSORT_PARAMETERS) uniform Name { ... };
///     layout(binding = N) uniform sampler2D name;    (any sampler, which reads the host's texture unit N)
/// It has no #version line. Names that begin with `glsort_` or `GLSORT_` are reserved.
struct ComparatorDesc {
    std::string_view source;
    /// A multiple of 4 from 4 to 256. It must equal the stride of a std430 array of `Record`.
    std::uint32_t record_size = 0;
};

/// A handle to a comparator that one sorter has compiled. Copy it freely: the sorter owns the programs.
class Comparator : public detail::Handle {};

inline constexpr std::size_t max_parameter_bytes = 1024;

/// A stable merge sort of records. If `less` is not a strict weak order, the result is still a permutation
/// of the input, in an unspecified order.
struct RecordSortDesc {
    Comparator comparator;
    BufferRef records;
    /// Required, and may be 0. With `count_buffer` it is the upper bound.
    std::uint64_t count = unset_count;
    /// Optional: the records stay where they are, and this receives their positions in sorted order, as u32.
    BufferRef indices;
    /// Optional: as in `SortDesc`.
    BufferRef count_buffer;

    /// The buffers of the blocks at GLSORT_BUFFER_0 and GLSORT_BUFFER_1. They are bound directly, so their
    /// offsets must be multiples of GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT.
    std::array<BufferRef, 2> buffers{};
    /// The std140 bytes of the block at GLSORT_PARAMETERS, up to `max_parameter_bytes`. Copied at the call.
    const void* parameters = nullptr;
    std::size_t parameters_size = 0;

    /// Optional: as in `SortDesc`.
    BufferRef scratch;
};

/// Column-major, as glUniformMatrix4fv takes it.
using Matrix = std::array<float, 16>;
inline constexpr Matrix identity_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// With v[r] = ((m[r] * x + m[4 + r] * y) + m[8 + r] * z) + m[12 + r] in `precise` floats, the depth is:
enum class DepthMetric {
    view_depth, ///< -v[2], or v[2] with `Forward::positive_z`
    distance,   ///< (v[0] * v[0] + v[1] * v[1]) + v[2] * v[2]
};

/// Equal depths keep their input order. Zeros and denormals count as +0, and NaN as the farthest of all.
enum class DepthOrder { back_to_front, front_to_back };

enum class Culling {
    none,
    /// Keeps w > 0 and |x|, |y| < (1 + cull_margin) w, where (x, y, z, w) = projection * (v, 1).
    sides,
    /// Also requires -w <= z <= w.
    frustum,
    /// Also requires 0 <= z <= w, for GL_ZERO_TO_ONE clip control.
    frustum_zero_to_one,
};

/// The axis of view space that the camera looks down.
enum class Forward { negative_z, positive_z };

/// A triangle has the depth of its centroid, and is culled only if all its corners lie outside one plane.
/// A quad is two triangles that stay together: the same holds for its six corners.
enum class Primitive { points, triangles, quads };

enum class IndexType { u32, u16 };

enum class PositionFormat {
    f32,
    f16,
    unorm16, ///< From 0 to 1: the stored integer times 1.0F / 65535.
};

enum class KeySteps {
    even,     ///< All steps have the same size.
    relative, ///< A step's size is about proportional to its depth. `min_depth` must be above 0.
};

/// Writes an index buffer that draws points, triangles or quads in depth order.
struct DepthSortDesc {
    /// The x, y and z of each vertex, only read. The offset is that of the first x.
    BufferRef positions;
    /// Any multiple of 4 from 12 up, or for 16-bit positions any multiple of 2 from 6 up.
    std::uint32_t position_stride = 12;
    /// Required: the number of primitives. With `count_buffer` it is the upper bound.
    std::uint64_t count = unset_count;
    /// Optional: the vertex indices to sort, such as a list of live particles, or the primitives' corners.
    /// An index past the end of `positions`, `transform_indices` or `radii` counts as a NaN position.
    BufferRef input_indices;
    /// Optional: as in `SortDesc`.
    BufferRef count_buffer;

    /// Receives the vertex indices. It needs room for all primitives, or `limit` if fewer.
    /// Entries past the visible count stay untouched. Without culling or a limit, it may be `input_indices`.
    BufferRef indices;
    /// Receives the number of indices written as one u32, so it may be a field of a draw command.
    /// Required with culling, optional without.
    BufferRef visible_count;

    /// A transposed matrix is refused.
    Matrix model_view = identity_matrix;
    DepthMetric metric = DepthMetric::view_depth;
    DepthOrder order = DepthOrder::back_to_front;

    Culling culling = Culling::none;
    /// With culling, a transposed one is refused, and so is a left-handed one without `Forward::positive_z`.
    Matrix projection = identity_matrix;
    /// Widens the sides, in normalised device coordinates.
    float cull_margin = 0;

    /// 32 is exact. With 1 to 31, depths from `min_depth` to `max_depth` are quantised to 2^key_bits steps.
    std::uint32_t key_bits = 32;
    float min_depth = 0;
    float max_depth = 0;

    /// Optional: as in `SortDesc`.
    BufferRef scratch;

    /// For a left-handed view, set `positive_z` and keep both matrices as they are.
    Forward forward = Forward::negative_z;

    /// Optional, for several objects in one order: column-major mat4s, and for each vertex the u32 index
    /// of its matrix, which applies before `model_view`. An index past the end counts as a NaN position.
    BufferRef transforms;
    BufferRef transform_indices;
    std::uint32_t transform_index_stride = 4;

    /// Optional: a float for each vertex, in the units of the positions. It grows by the greatest scale of
    /// each matrix. Culling then keeps a sphere that reaches inside every plane.
    BufferRef radii;
    std::uint32_t radius_stride = 4;

    Primitive primitive = Primitive::points;
    /// The type of both `input_indices` and `indices`. Without `input_indices`, u16 allows 65,536 vertices.
    IndexType index_type = IndexType::u32;
    PositionFormat position_format = PositionFormat::f32;
    /// Keeps only the nearest `limit` visible primitives. Among ties it keeps the earlier ones.
    /// Without culling, those of a negative view depth are the last that it keeps.
    std::uint64_t limit = no_limit;
    /// How depths are quantised when `key_bits` is below 32.
    KeySteps key_steps = KeySteps::even;

    /// Optional, with `transforms` and no `transform_indices`: sorts all points under each of so many
    /// transforms, and writes `instance * count + point`.
    std::uint64_t instance_count = unset_count;
};

/// GLSL that makes each element's key, or drops the element. It declares `bool key(uint element, out T k)`.
/// It may declare blocks and samplers as a comparator does, with GLSORT_BUFFER_0 to GLSORT_BUFFER_3.
struct KeyFunctionDesc {
    std::string_view source;
    /// T is uint, int or float for u32, i32 or f32, and uvec2 or ivec2 for u32x2 or i32x2. For u64, i64 and
    /// f64 it is a uvec2 of the bits, with the low word in x.
    KeyType key_type = KeyType::u32;
};

/// A handle to a key function that one sorter has compiled. Copy it freely: the sorter owns the programs.
class KeyFunction : public detail::Handle {};

/// Writes the indices of the elements that a key function keeps, in the stable order of their keys.
struct ComputedSortDesc {
    KeyFunction function;
    /// Required: the number of elements, indexed from 0. With `count_buffer` it is the upper bound.
    std::uint64_t count = unset_count;
    /// Optional: as in `SortDesc`.
    BufferRef count_buffer;

    /// The data for the function's blocks, as in `RecordSortDesc`.
    std::array<BufferRef, 4> buffers{};
    const void* parameters = nullptr;
    std::size_t parameters_size = 0;

    Order order = Order::ascending;
    /// Top-k: only the first `limit` elements are written, and the outputs need room for only those.
    std::uint64_t limit = no_limit;

    /// Receives the elements' indices as u32. Entries past those written stay untouched.
    BufferRef indices;
    /// Optional: `keys_out` receives their keys, and `visible_count` the number written, as one u32.
    BufferRef keys_out;
    BufferRef visible_count;

    /// Optional: as in `SortDesc`.
    BufferRef scratch;

    /// Only these bits of the keys are compared, as in `SortDesc`. An empty range is a stable compaction.
    std::uint32_t begin_bit = 0;
    std::uint32_t end_bit = all_bits;
};

/// Finds where each value begins in sorted keys.
struct RangesDesc {
    /// Only read. They must be in ascending order of their bits from `begin_bit` up to `end_bit`.
    BufferRef keys;
    /// u8, u16, u32, u64 or u32x2. The compared bits are shifted down to bit 0.
    KeyType key_type = KeyType::u32;
    std::uint32_t begin_bit = 0;
    std::uint32_t end_bit = all_bits;
    /// Required, and may be 0. With `count_buffer` it is the upper bound.
    std::uint64_t count = unset_count;
    /// Optional: as in `SortDesc`.
    BufferRef count_buffer;

    /// Receives `range_count + 1` u32: at c, the first position whose bits are at least c, or the count.
    /// They serve as `segment_offsets`.
    BufferRef offsets;
    /// Required.
    std::uint64_t range_count = unset_count;
};

struct GatherArray {
    /// Only read. Any part of its range may be read, so give it a size if its buffer also holds a target.
    BufferRef source;
    /// It has room for `count` elements, and overlaps no other range.
    BufferRef target;
    /// Any multiple of 4 bytes up to 256.
    std::uint32_t element_size = 4;
};

inline constexpr std::size_t max_gather_arrays = 8;

/// target[i] = source[indices[i]] for each array. An index past a source's end leaves target[i] unchanged.
struct GatherDesc {
    /// u32, only read.
    BufferRef indices;
    /// Required, and may be 0. With `count_buffer` it is the upper bound.
    std::uint64_t count = unset_count;
    /// Optional: as in `SortDesc`.
    BufferRef count_buffer;
    /// Up to `max_gather_arrays`. Copied at the call.
    const GatherArray* arrays = nullptr;
    std::size_t array_count = 0;
};

/// An exclusive prefix sum of u32, modulo 2^32.
struct ScanDesc {
    BufferRef input;
    /// Optional. Without it the sums replace the input.
    BufferRef output;
    /// Optional: receives the sum of all elements as one u32.
    BufferRef total;
    /// Required, and may be 0. With `count_buffer` it is the upper bound.
    std::uint64_t count = unset_count;
    /// Optional: as in `SortDesc`.
    BufferRef count_buffer;
    BufferRef scratch;
};

/// Finds the runs of neighbours whose keys agree in the bits from `begin_bit` up to `end_bit`. Entries past
/// those written stay untouched.
struct RunsDesc {
    /// Only read. They need not be sorted. Floats are compared as bits.
    BufferRef keys;
    KeyType key_type = KeyType::u32;
    std::uint32_t begin_bit = 0;
    std::uint32_t end_bit = all_bits;
    /// Required, and may be 0. With `count_buffer` it is the upper bound.
    std::uint64_t count = unset_count;
    /// Optional: as in `SortDesc`.
    BufferRef count_buffer;

    /// Receives each run's first position as u32, and then the count. It needs room for `count + 1`.
    /// They serve as `segment_offsets`.
    BufferRef offsets;
    /// Optional: receives each run's first key. It needs room for `count`.
    BufferRef keys_out;
    /// Receives the number of runs as one u32. It serves as a `segment_count_buffer`.
    BufferRef run_count;

    /// Optional: as in `SortDesc`.
    BufferRef scratch;
};

/// Integer sums wrap round. `min` and `max` put -0 below +0.
enum class Reduction { sum, min, max };

/// Reduces each component of the elements, over the whole input or over each segment. Without elements the
/// result is the identity. Floats are added in one order on every device, and `min` and `max` pass over NaN.
struct ReduceDesc {
    /// Only read. With `indices` any part of its range may be read.
    BufferRef input;
    /// u32, i32 or f32.
    KeyType type = KeyType::u32;
    /// The numbers in each element, from 1 to 4.
    std::uint32_t components = 1;
    /// The bytes from one element to the next, a multiple of 4. 0 means packed.
    std::uint32_t stride = 0;
    Reduction op = Reduction::sum;
    /// Required, and may be 0. With `count_buffer` it is the upper bound.
    std::uint64_t count = unset_count;
    /// Optional: as in `SortDesc`.
    BufferRef count_buffer;
    /// Optional: `count` u32. Element i is then `input[indices[i]]`, or the identity past the input's end.
    BufferRef indices;

    /// Optional: `segment_count + 1` u32. Segment i runs from offset i up to offset i + 1, cut to the count.
    BufferRef segment_offsets;
    std::uint64_t segment_count = 0;
    /// Optional: one u32 on the GPU holds the number of segments, and `segment_count` is its upper bound.
    BufferRef segment_count_buffer;

    /// Receives `components` packed words for the whole input, or for each segment.
    BufferRef output;

    /// Optional: as in `SortDesc`.
    BufferRef scratch;
};

} // namespace glsort
