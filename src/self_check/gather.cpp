#include "ops/gather.hpp"

#include "self_check/trial.hpp"

namespace glsort::detail {

Trial trial_of(GatherDesc desc, const TrialSetup& /*setup*/) {
    constexpr std::uint32_t cap = 1024;
    constexpr std::uint32_t words = 3;
    static constexpr GatherArray array{future_buffer, future_buffer, words * word_bytes};
    desc.count = cap;
    desc.arrays = &array;
    desc.array_count = 1;
    const auto gather = std::make_shared<Gather>(*describe(desc));

    const Words indices = random_words(cap, cap - 1);
    const Words source = random_words(std::size_t{cap} * words, UINT32_MAX);
    Words target = in_order(source, words, indices);
    std::fill_n(target.rbegin(), (cap - live_count(desc)) * words, 0U);
    return {gather,
            {{gather->indices, indices, {}},
             {gather->arrays[0].source, source, {}},
             {gather->arrays[0].target, Words(target.size()), target}}};
}

} // namespace glsort::detail
