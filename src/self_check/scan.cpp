#include "ops/scan.hpp"

#include "self_check/trial.hpp"

#include <numeric>

namespace glsort::detail {

Trial trial_of(ScanDesc desc, const TrialSetup& setup) {
    const std::uint32_t cap = 2 * scan_tile(setup.platform) + 77;
    desc.count = cap;
    const auto scan = std::make_shared<Scan>(*describe(desc));
    scan->excluded.chained = !setup.check.variant.is_chained;

    const Words input = random_words(cap, UINT32_MAX);
    Words sums(1 + live_count(desc));
    std::partial_sum(input.data(), input.data() + sums.size() - 1, sums.begin() + 1);
    const std::uint32_t total = sums.back();
    sums.pop_back();
    return {scan,
            {{scan->input, input, is_set(desc.output) ? input : sums},
             {scan->output, Words(cap), sums},
             {scan->total, {~total}, {total}}}};
}

} // namespace glsort::detail
