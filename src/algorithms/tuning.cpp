#include "algorithms/tuning.hpp"

namespace glsort::detail {

Tuning tuning_for(const Device& device, Path path, ElementFormat format) {
    const Tuning own({device, path, format, device.vendor});
    return !device.is_small() && fits(own, device) ? own : Tuning({device, path, format, Vendor::other});
}

bool fits(const Tuning& tuning, const Device& device) {
    const auto all_fit = [&](const auto&... policies) { return (policies.fits(device, tuning) && ...); };
    if (!all_fit(tuning.single_tile, tuning.passes, tuning.segments, tuning.merge_sort)) return false;
    return device.is_small() || all_fit(tuning.sample_sort, tuning.radix_select, tuning.counting_sort,
                                        tuning.scan, tuning.onesweep);
}

Platform::Platform(const Device& on_device, Path on_path, const TuningEditor& edit)
    : device(on_device), path(on_path) {
    for (const ElementFormat format : {ElementFormat{1, false}, {1, true}, {2, false}, {2, true}}) {
        tunings_.push_back(tuning_for(device, path, format));
        if (edit) edit(path, format, tunings_.back());
    }
}

} // namespace glsort::detail
