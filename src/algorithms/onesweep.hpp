#pragma once

#include "algorithms/elements.hpp"

namespace glsort::detail {

/// For shaders/onesweep/scatter.glsl. The ticket starts as 0, and the statuses with bit 31 set.
void declare_lookback(Step& step, const Tuning& tuning, std::uint32_t persistent_groups, Range ticket,
                      Range statuses);

} // namespace glsort::detail
