#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

/// The longest segment that is sorted by counting.
inline constexpr std::uint32_t short_segment = 256;

} // namespace glsort::detail
