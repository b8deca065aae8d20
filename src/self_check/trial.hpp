// A trial is the caller's description with a small count, arrays of the self-check's own, and a known result.
// Each operation's file here makes its trials. None makes a GL call.
#pragma once

#include "ops/planner.hpp"
#include "self_check/reference.hpp"

#include <memory>

namespace glsort::detail {

struct Trial {
    struct Array {
        /// An array that the operation lacks is left out.
        OperandId id = OperandId::none;
        Words before;
        /// The array must begin with these words afterwards.
        Words after;
    };

    std::shared_ptr<Operation> operation;
    std::vector<Array> arrays;
};

/// Trials that between them run every kernel of the check's variant.
std::vector<Trial> trials_of(const Platform& platform, const Check& check);

struct TrialSetup {
    const Platform& platform;
    const Check& check;
    /// This comes from the variant's algorithm. Without one, it has no element.
    TrialInput input;
};

// These get the caller's description. They keep what chooses kernels, and reset what only sets uniforms, so
// that the check is the same whichever description came first. `trials_of` supplies the count buffer.
Trial trial_of(SortDesc desc, const TrialSetup& setup);
Trial trial_of(RecordSortDesc desc, const TrialSetup& setup);
Trial trial_of(DepthSortDesc desc, const TrialSetup& setup);
Trial trial_of(ComputedSortDesc desc, const TrialSetup& setup);
Trial trial_of(RangesDesc desc, const TrialSetup& setup);
Trial trial_of(GatherDesc desc, const TrialSetup& setup);
Trial trial_of(ScanDesc desc, const TrialSetup& setup);
Trial trial_of(RunsDesc desc, const TrialSetup& setup);
Trial trial_of(ReduceDesc desc, const TrialSetup& setup);

/// The number of elements that take part. A count on the GPU is below the cap, so that ignoring it shows.
template <class Desc>
std::uint32_t live_count(const Desc& desc) {
    return narrow(desc.count - (is_set(desc.count_buffer) ? std::min<std::uint64_t>(desc.count, 5) : 0));
}

} // namespace glsort::detail
