// What the models and the benchmark's peer need of a search for runs.
#pragma once

#include "common/cases/workload.hpp"

namespace glsort::support {

namespace roles {
inline constexpr Role run_count{"run_count"};
} // namespace roles

/// Each run's first position.
inline Words heads_of(const Workload& work) {
    return first_words(work.at(roles::offsets).expected(), work.at(roles::run_count).expected().front());
}

} // namespace glsort::support
