// The policies of all algorithms, for one path of one device.
#pragma once

#include "algorithms/counting_sort.hpp"
#include "algorithms/merge_sort.hpp"
#include "algorithms/multiway_merge.hpp"
#include "algorithms/onesweep.hpp"
#include "algorithms/passes.hpp"
#include "algorithms/radix_select.hpp"
#include "algorithms/sample_sort.hpp"
#include "algorithms/scan.hpp"
#include "algorithms/segments.hpp"
#include "algorithms/single_tile.hpp"

#include <functional>

namespace glsort::detail {

/// The policies for one format of elements.
struct Tuning : BlockPolicy {
    explicit Tuning(const PolicyTarget& target)
        : BlockPolicy(target), single_tile(target), multiway_merge(target), sample_sort(target),
          radix_select(target), counting_sort(target), scan(target), passes(target), onesweep(target),
          segments(target), merge_sort(target) {}

    SingleTilePolicy single_tile;
    MultiwayMergePolicy multiway_merge;
    SampleSortPolicy sample_sort;
    RadixSelectPolicy radix_select;
    CountingSortPolicy counting_sort;
    ScanPolicy scan;
    RadixPassPolicy passes;
    OnesweepPolicy onesweep;
    SegmentPolicy segments;
    MergeSortPolicy merge_sort;
};

/// The vendor's policies if they all fit the device, and otherwise the defaults. A small device always gets
/// those.
Tuning tuning_for(const Device& device, Path path, ElementFormat format);

/// Whether the device has room for the policies of the algorithms that it gets.
bool fits(const Tuning& tuning, const Device& device);

using TuningEditor = std::function<void(Path, ElementFormat, Tuning&)>;

/// All that a plan depends on, besides the request.
class Platform {
public:
    /// The path is never `automatic`.
    Platform(const Device& on_device, Path on_path, const TuningEditor& edit = {});

    [[nodiscard]] const Tuning& tuning(ElementFormat format) const {
        return tunings_[2 * (format.key_words - 1) + (format.has_values ? 1 : 0)];
    }

    Device device;
    Path path;
    /// If this is off, every input takes radix passes.
    bool shortcuts = true;
    /// If this is on, no pass is left out, and each one's output is the stable one even where ties are
    /// identical.
    bool every_pass = false;

private:
    std::vector<Tuning> tunings_;
};

} // namespace glsort::detail
