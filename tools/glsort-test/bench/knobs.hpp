// The choices that `bench --tune` tries.
#pragma once

#include "common/cases/case.hpp"

#include <inspect/hooks.hpp>

#include <vector>

namespace glsort::tool {

struct Setting {
    /// The value as it is written in C++.
    std::string label;
    std::function<void(detail::Tuning&)> apply;
};

/// One field of the tuning, and a count at which it matters.
struct Knob {
    std::string name;
    std::uint64_t count = 0;
    std::vector<Setting> settings;
    /// Without this, the sample sort is off while the knob is tried, since it would take the knob's count.
    bool needs_sample_sort = false;
};

/// Lists the knobs of this kind of sort on this path, which is not `automatic`. There may be none.
std::vector<Knob> knobs_for(const support::Case& large, Path path, const detail::Device& device,
                            const detail::Tuning& start);

} // namespace glsort::tool
