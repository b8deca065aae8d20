#include "ops/keys.hpp"

#include "self_check/trial.hpp"

namespace glsort::detail {
namespace {

KeyType unsigned_type(std::uint32_t bits) {
    if (bits < 32) return bits == 8 ? KeyType::u8 : KeyType::u16;
    return bits == 32 ? KeyType::u32 : KeyType::u64;
}

} // namespace

Trial trial_of(SortDesc desc, const TrialSetup& setup) {
    const Words& offsets = setup.input.offsets;
    const std::uint32_t key_bits = traits_of(desc.key_type).bits;
    desc.count = offsets.back();
    desc.key_type = unsigned_type(key_bits);
    desc.order = Order::ascending;
    desc.begin_bit = 0;
    desc.end_bit = all_bits;
    desc.value_size = std::min(desc.value_size, 8U);
    if (desc.segment_count != 0) desc.segment_count = offsets.size() - 1;
    if (desc.limit != no_limit) desc.limit = 100;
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
    Words order = stable_order(keys, key_words, live_offsets);
    if (desc.limit != no_limit) order.resize(narrow(desc.limit));
    // A last word that the keys do not fill is left out.
    Words sorted_keys = packed(in_order(keys, key_words, order), word_bits);
    sorted_keys.resize(order.size() * key_bits / 32);
    const Words sorted_values = in_order(values, value_words, order);

    const bool in_place = !is_set(desc.keys_out) && !is_set(desc.values_out);
    return {sort,
            {{sort->keys, packed(keys, word_bits), in_place ? sorted_keys : Words{}},
             {sort->values, desc.write_indices ? Words(cap) : values, in_place ? sorted_values : Words{}},
             {sort->keys_out, Words(keys.size()), sorted_keys},
             {sort->values_out, Words(values.size()), sorted_values},
             {sort->segment_offsets, offsets, {}},
             {sort->segment_ends, Words(offsets.begin() + 1, offsets.end()), {}}}};
}

} // namespace glsort::detail
