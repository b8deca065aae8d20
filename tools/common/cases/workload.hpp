// A case worked out on the CPU: each array as it is before the sort, and as it must be afterwards.
#pragma once

#include "common/cases/case.hpp"

namespace glsort::support {

/// The field of a description that an array is passed in.
enum class Role {
    keys,
    values,
    records,
    positions,
    indices,
    input_indices,
    visible_count,
    count_buffer,
    segment_offsets,
    buffer_0,
    buffer_1,
    buffer_2,
    buffer_3,
    keys_out,
    values_out,
    segment_ends,
    transforms,
    transform_indices,
    radii,
    offsets,
    source_0,
    source_1,
    source_2,
    target_0,
    target_1,
    target_2,
    input,
    output,
    total,
    scratch,
};
inline constexpr std::size_t role_count = static_cast<std::size_t>(Role::scratch) + 1;
const char* to_string(Role role);

/// The n-th from `first`, of roles that are numbered.
inline Role nth(Role first, std::size_t n) {
    return static_cast<Role>(static_cast<std::size_t>(first) + n);
}

/// What outputs hold before the sort.
inline constexpr std::uint32_t unwritten_word = 0xDEADBEEF;

struct Array {
    Role role = Role::keys;
    std::uint32_t element_words = 1;
    Words before;
    /// Unset for an array that the sort only reads.
    std::optional<Words> after;

    [[nodiscard]] const Words& expected() const { return after ? *after : before; }
};

/// It needs no GL context, and serves any number of runs, paths and devices.
struct Workload {
    Case spec;
    /// Traces digest them in this order.
    std::vector<Array> arrays;
    Camera camera;
    /// Of a comparator or a key function.
    Words parameters;

    void add_input(Role role, Words words, std::uint32_t element_words = 1);
    /// The rest of its `size` words stay unwritten.
    void add_output(Role role, Words written, std::uint64_t size, std::uint32_t element_words = 1);

    /// Null if the case has no such array.
    [[nodiscard]] const Array* find(Role role) const;
};

Workload make_workload(const Case& c);

/// The case's keys or records, given or generated, up to its capacity.
Words input_of(const Case& c);

struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// The segments of a sort of keys that are not empty, rising and within the live count. Without segments, the
/// whole array.
std::vector<Span> segments_of(const Workload& work);
/// Rising offsets, between which lie those and the gaps.
Words offsets_of(const std::vector<Span>& segments);

/// The bytes of the case's arrays on the GPU, without scratch.
std::uint64_t array_bytes(const Case& c);
/// About the most host memory that `make_workload` holds at once.
std::uint64_t workload_bytes(const Case& c);

} // namespace glsort::support
