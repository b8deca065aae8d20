// Writes the GLSL that builds the caller's Record from words, given the layout that the driver reports.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace glsort::detail {

/// One member of a block, as GL's program interface describes it.
struct Member {
    /// What follows the record's own name, such as ".bounds[1].low" or ".weights[0]".
    std::string path;
    std::uint32_t gl_type = 0;
    std::uint32_t offset = 0;
    std::uint32_t array_size = 1;
    std::uint32_t array_stride = 0;
    std::uint32_t matrix_stride = 0;
    bool row_major = false;
};

/// Returns where the member's last byte ends, or nothing if its type is not one of 32 or 64 bits.
std::optional<std::uint32_t> end_of(const Member& member);

/// One line of statements, for the macro GLSORT_DECODE. Every member has a known type.
std::string record_decoder(const std::vector<Member>& members);

} // namespace glsort::detail
