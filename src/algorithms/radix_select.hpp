#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

/// The greatest `SortJob::wanted` that the selection takes.
inline constexpr std::uint32_t most_selected = 4096;

/// It writes only the wanted elements, whose values are their positions, and needs no spare. Since its target
/// may be that small, the operation chooses it, and it is in no list.
extern const Algorithm& radix_select_algorithm;

} // namespace glsort::detail
