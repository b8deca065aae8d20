// The sizes that select a variant of a kernel.
#pragma once

#include <cstdint>

namespace glsort::detail {

/// The size of a kernel's workgroups, and of the tile that each of them holds in registers.
struct Shape {
    std::uint32_t group_size = 256;
    /// The elements that each invocation holds at once.
    std::uint32_t items = 1;

    [[nodiscard]] constexpr std::uint32_t tile() const { return group_size * items; }
};

/// What a sort moves for each element.
struct ElementFormat {
    std::uint32_t key_words = 1;
    bool has_values = false;
};

} // namespace glsort::detail
