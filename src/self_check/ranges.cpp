#include "ops/ranges.hpp"

#include "self_check/trial.hpp"

namespace glsort::detail {

Trial trial_of(RangesDesc desc, const TrialSetup& /*setup*/) {
    constexpr std::uint32_t repeats = 3;
    desc.count = 700;
    desc.begin_bit = 0;
    desc.end_bit = 8;
    desc.range_count = 300;
    const auto ranges = std::make_shared<FindRanges>(*describe(desc));

    Words keys;
    for (std::uint32_t position = 0; position < desc.count; ++position)
        keys.insert(keys.end(), KeyOrder{desc.key_type}.words(), position / repeats);
    Words offsets = positions_below(narrow(desc.range_count + 1));
    for (std::uint32_t& offset : offsets)
        offset = std::min(offset * repeats, live_count(desc));
    return {ranges,
            {{ranges->keys, packed(keys, std::min(traits_of(desc.key_type).bits, 32U)), {}},
             {ranges->offsets, Words(offsets.size(), UINT32_MAX), offsets}}};
}

} // namespace glsort::detail
