#pragma once

#include <glsort/descriptions.hpp>

#include <optional>

namespace glsort::detail {

/// What a plan needs to know of a compiled comparator or key function.
struct UserFacts {
    std::uint64_t id = 0;
    /// Only a comparator has a record.
    std::uint32_t record_words = 0;
    /// Only a key function has a key type.
    std::optional<KeyType> key_type{};
    std::array<bool, 4> reads_buffer{};
    /// The end of the last member of its parameter block. 0 without one.
    std::uint32_t parameter_bytes = 0;
    bool has_samplers = false;
    /// It has loops, and the driver may cut them short. engine/loop_cap.hpp explains this.
    bool may_reach_loop_cap = false;
};

/// The bytes for the uniform block of a user's GLSL.
struct UserParameters {
    const void* data = nullptr;
    std::size_t size = 0;
};

inline constexpr std::uint32_t comparator_buffers = std::tuple_size_v<decltype(RecordSortDesc::buffers)>;
inline constexpr std::uint32_t key_function_buffers = std::tuple_size_v<decltype(ComputedSortDesc::buffers)>;

} // namespace glsort::detail
