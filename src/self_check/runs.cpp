#include "ops/runs.hpp"

#include "self_check/trial.hpp"

namespace glsort::detail {

Trial trial_of(RunsDesc desc, const TrialSetup& setup) {
    const std::uint32_t cap = 2 * FindRuns(desc, {desc.key_type}).tile(setup.platform) + 77;
    desc.count = cap;
    desc.begin_bit = 0;
    desc.end_bit = all_bits;
    const auto runs = std::make_shared<FindRuns>(*describe(desc));
    runs->excluded.chained = !setup.check.variant.is_chained;

    // There are four keys, so three in four begin a run.
    const Words numbers = random_words(cap, 0x81);
    const std::uint32_t key_words = KeyOrder{desc.key_type}.words();
    Words keys;
    Words first_keys;
    Words offsets;
    for (std::uint32_t position = 0; position < cap; ++position) {
        keys.insert(keys.end(), key_words, numbers[position]);
        if (position >= live_count(desc) || (position != 0 && numbers[position] == numbers[position - 1]))
            continue;
        first_keys.insert(first_keys.end(), key_words, numbers[position]);
        offsets.push_back(position);
    }
    const std::uint32_t run_count = narrow(offsets.size());
    offsets.push_back(live_count(desc));
    const std::uint32_t bits = std::min(traits_of(desc.key_type).bits, 32U);
    keys = packed(keys, bits);
    return {runs,
            {{runs->keys, keys, {}},
             {runs->offsets, Words(cap + 1, UINT32_MAX), offsets},
             {runs->keys_out, Words(keys.size()), packed(first_keys, bits)},
             {runs->run_count, {0}, {run_count}}}};
}

} // namespace glsort::detail
