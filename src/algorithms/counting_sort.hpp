#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

/// For whole 8- and 16-bit keys, alone or with their positions. Its source and target hold packed keys, so
/// the operation chooses it, and it is in no list. A target without keys gets only the positions.
extern const Algorithm& counting_sort_algorithm;

} // namespace glsort::detail
