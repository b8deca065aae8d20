#include "algorithms/position_passes.hpp"

#include "algorithms/elements.hpp"
#include "algorithms/onesweep_steps.hpp"

namespace glsort::detail {

const Tuning& PositionPasses::tuning_of(const Platform& platform) {
    return platform.tuning({1, false});
}

void PositionPasses::add(Builder& builder, const std::function<void(Step&)>& declare_source) const {
    constexpr std::uint64_t digit_bytes = radix * word_bytes;
    const Tuning& tuning = tuning_of(builder.platform());
    const Range between = words.part(0, builder.count() * word_bytes);
    SortJob by_top_byte;
    by_top_byte.key.begin_bit = 32 - digit_bits;
    for (int pass = 0; pass < passes; ++pass) {
        Step step("onesweep/scatter_positions.comp", shape, "scatter positions", pass);
        declare_source(step);
        declare_elements(step, by_top_byte, {pass == 0 ? keys : between, {}},
                         {pass + 1 == passes ? positions : between, {}});
        declare_ranking(step, builder.platform(), by_top_byte, tuning.ranking);
        declare_lookback(step, tuning, persistent_groups, tile_counter, statuses);
        step.define("CUSTOM_KEY_FORM", true);
        step.define("HOLDS_POSITIONS", pass == 0);
        step.set("source_first", 0);
        step.set("target_first", 0);
        step.set("target_count", builder.count());
        step.bind_temp("digit_counts", reads(digit_counts.part(pass == 0 ? 0 : digit_bytes, digit_bytes)));
        builder.add(step, builder.make_persistent(step, {builder.count(), shape.tile()}, persistent_groups));
    }
}

} // namespace glsort::detail
