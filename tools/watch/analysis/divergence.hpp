#pragma once

#include "watch/analysis/evidence.hpp"

namespace glsort::watch {

/// Whether all of a group's invocations reach the same barriers in the same order. If not, the first at which
/// they part is added to the evidence.
bool check_convergence(std::uint32_t group, std::uint32_t group_size, const std::vector<Event>& events,
                       Evidence& evidence);

} // namespace glsort::watch
