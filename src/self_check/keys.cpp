#include "ops/keys.hpp"

#include "algorithms/segments.hpp"
#include "self_check/trial.hpp"

namespace glsort::detail {
namespace {

KeyType unsigned_type(std::uint32_t bits) {
    if (bits < 32) return bits == 8 ? KeyType::u8 : KeyType::u16;
    return bits == 32 ? KeyType::u32 : KeyType::u64;
}

/// The first `limit` of each segment. A shorter one is filled up with `filler`.
Words heads_of(const Words& order, const Words& offsets, std::uint32_t limit, std::uint32_t filler) {
    Words heads;
    for (std::size_t segment = 0; segment + 1 < offsets.size(); ++segment) {
        for (std::uint32_t at = offsets[segment]; at < offsets[segment] + limit; ++at)
            heads.push_back(at < offsets[segment + 1] ? order[at] : filler);
    }
    return heads;
}

Words with_zeros(Words words, std::size_t zeros) {
    words.resize(words.size() + zeros);
    return words;
}

} // namespace

Trial trial_of(SortDesc desc, const TrialSetup& setup) {
    const Words& offsets = setup.input.offsets;
    const std::uint32_t key_bits = traits_of(desc.key_type).bits;
    desc.count = offsets.back();
    desc.key_type = unsigned_type(key_bits);
    desc.order = Order::ascending;
    desc.begin_bit = setup.input.begin_bit;
    desc.end_bit = setup.input.end_bit;
    desc.value_size = std::min(desc.value_size, 8U);
    const auto segment_count = narrow(offsets.size() - 1);
    // Under a count on the GPU, a surplus segment covers all the others, so that sorting it shows.
    Words given_offsets = offsets;
    if (is_set(desc.segment_count_buffer)) given_offsets.insert(given_offsets.end(), {0, offsets.back()});
    if (desc.segment_count != 0) desc.segment_count = given_offsets.size() - 1;
    if (desc.limit != no_limit) desc.limit = desc.segment_count != 0 ? most_selected_in_segment : 100;
    const auto sort = std::make_shared<KeySort>(*describe(desc));

    const std::size_t cap = offsets.back();
    const std::size_t key_words = key_bits == 64 ? 2 : 1;
    const std::size_t value_words = desc.value_size / word_bytes;
    const std::uint32_t word_bits = std::min(key_bits, 32U);
    const Words keys =
        random_words(cap * key_words, setup.input.random_bits & UINT32_MAX >> (32 - word_bits));
    const Words values = positions_below(cap * value_words);

    Words live_offsets = offsets;
    live_offsets.back() = live_count(desc);
    Words order = stable_order(keys, key_words, live_offsets, bit_mask(desc.begin_bit, desc.end_bit));
    // The outputs start as zeros. An element of zeros after the input stands for a place that stays so.
    if (desc.limit != no_limit) order = heads_of(order, live_offsets, narrow(desc.limit), narrow(cap));
    // A last word that the keys do not fill is left out.
    Words sorted_keys = packed(in_order(with_zeros(keys, key_words), key_words, order), word_bits);
    sorted_keys.resize(order.size() * key_bits / 32);
    const Words sorted_values = in_order(with_zeros(values, value_words), value_words, order);
    const std::size_t room = desc.limit != no_limit ? given_offsets.size() * narrow(desc.limit) : cap;

    const bool in_place = !is_set(desc.keys_out) && !is_set(desc.values_out);
    return {sort,
            {{sort->keys, packed(keys, word_bits), in_place ? sorted_keys : Words{}},
             {sort->values, desc.write_indices ? Words(cap) : values, in_place ? sorted_values : Words{}},
             {sort->keys_out, Words(room * key_words), sorted_keys},
             {sort->values_out, Words(room * value_words), sorted_values},
             {sort->segment_offsets, given_offsets, {}},
             {sort->segment_ends, Words(given_offsets.begin() + 1, given_offsets.end()), {}},
             {sort->segment_count_buffer, {segment_count}, {}}}};
}

} // namespace glsort::detail
