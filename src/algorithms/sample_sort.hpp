#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

/// See shaders/sample_sort/grouped.glsl.
enum class PositionsKept : std::uint32_t { nowhere, beside_keys, packed };

/// Each tier of the tuning is an algorithm, with a self-check of its own.
const Algorithm& sample_sort_algorithm(std::size_t tier);

} // namespace glsort::detail
