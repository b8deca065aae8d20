#pragma once

#include <glsort/descriptions.hpp>

#include <variant>

namespace glsort::detail {

using AnyDesc = std::variant<SortDesc, RecordSortDesc, DepthSortDesc, ComputedSortDesc, RangesDesc,
                             GatherDesc, ScanDesc, RunsDesc, ReduceDesc>;

} // namespace glsort::detail
