// The choices that `bench --tune` tries.
#pragma once

#include "common/cases/case.hpp"

#include <inspect/hooks.hpp>

#include <vector>

namespace glsort::tool {

struct Setting {
    /// As C++.
    std::string label;
    std::function<void(detail::Tuning&)> apply;
};

/// One field of the tuning, and a count at which it matters.
struct Knob {
    std::string name;
    std::uint64_t count = 0;
    std::vector<Setting> settings;
    /// Otherwise buckets are off while it is tried, since they would take its count.
    bool needs_buckets = false;
};

/// Those that this kind of sort has on this path, which is not `automatic`. None if it cannot be tuned.
std::vector<Knob> knobs_for(const support::Case& large, Path path, const detail::Device& device,
                            const detail::Tuning& start);

} // namespace glsort::tool
