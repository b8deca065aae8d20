// A case worked out on the CPU: each array as it is before the sort, and as it must be afterwards.
#pragma once

#include "support/cases/case.hpp"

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
    comparator_buffer_0,
    comparator_buffer_1,
    scratch,
};
inline constexpr std::size_t role_count = static_cast<std::size_t>(Role::scratch) + 1;
const char* to_string(Role role);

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
    /// The sorted array comes first.
    std::vector<Array> arrays;
    Camera camera;
    Words comparator_parameters;

    /// Null if the case has no such array.
    [[nodiscard]] const Array* find(Role role) const;
};

Workload make_workload(const Case& c);

/// The bytes of the case's arrays on the GPU, without scratch.
std::uint64_t array_bytes(const Case& c);
/// About the most host memory that `make_workload` holds at once.
std::uint64_t workload_bytes(const Case& c);

} // namespace glsort::support
