#include "ops/keys.hpp"

#include "ops/trials/trial.hpp"

namespace glsort::detail {
namespace {

constexpr std::uint32_t trial_limit = 100;

SortDesc description_of(KeyKind kind, const Variant& variant, const Sample& sample) {
    SortDesc desc;
    desc.keys = future_buffer;
    desc.count = sample.offsets.back();
    desc.key_type = variant.format.key_words == 1 ? KeyType::u32 : KeyType::u64;
    if (kind.narrow_bits != 0) desc.key_type = kind.narrow_bits == 8 ? KeyType::u8 : KeyType::u16;
    desc.write_indices = kind.writes_indices;
    if (kind.value_words != 0) desc.value_size = narrow(kind.value_words * word_bytes);
    if (kind.value_words != 0 && !(kind.writes_indices && kind.has_values_out)) desc.values = future_buffer;
    if (kind.has_gpu_count) desc.count_buffer = future_buffer;
    if (kind.has_segments) {
        desc.segment_offsets = future_buffer;
        desc.segment_count = sample.offsets.size() - 1;
    }
    if (kind.has_ends) desc.segment_ends = future_buffer;
    if (kind.has_keys_out) desc.keys_out = future_buffer;
    if (kind.has_values_out) desc.values_out = future_buffer;
    if (kind.has_limit) desc.limit = trial_limit;
    return desc;
}

Trial trial_of(KeyKind kind, const Variant& variant, Sample sample) {
    const auto sort = std::make_shared<KeySort>(*describe(description_of(kind, variant, sample)));
    sort->forced_algorithm = variant.algorithm;
    sort->forces_fallback = sample.forces_fallback;

    const std::size_t key_words = variant.format.key_words;
    const std::size_t value_words = std::max<std::size_t>(kind.value_words, 1);
    const std::uint32_t word_bits = kind.narrow_bits != 0 ? kind.narrow_bits : 32;
    const std::uint32_t cap = sample.offsets.back();
    const Words offsets = sample.offsets;
    if (kind.has_gpu_count) sample.offsets.back() = count_below(cap);
    const Words keys = random_words(cap * key_words, sample.random_bits & UINT32_MAX >> (32 - word_bits));
    const Words values = positions_below(cap * value_words);
    Words order = stable_order(keys, key_words, sample.offsets);
    if (kind.has_limit) order.resize(trial_limit);
    // A last word that the keys do not fill is left out.
    Words sorted_keys = packed(in_order(keys, key_words, order), word_bits);
    sorted_keys.resize(order.size() * key_words * word_bits / 32);
    const Words sorted_values = in_order(values, value_words, order);

    const bool in_place = !kind.has_keys_out && !kind.has_values_out;
    return {sort,
            {{sort->keys, packed(keys, word_bits), in_place ? sorted_keys : Words{}},
             {sort->values, kind.writes_indices ? Words(cap) : values, in_place ? sorted_values : Words{}},
             {sort->keys_out, Words(keys.size()), sorted_keys},
             {sort->values_out, Words(values.size()), sorted_values},
             {sort->segment_offsets, offsets, {}},
             {sort->segment_ends, Words(offsets.begin() + 1, offsets.end()), {}},
             {OperandId::count_buffer, {count_below(cap)}, {}}}};
}

} // namespace

std::vector<Trial> KeyKind::trials(const Platform& platform, const Variant& variant) const {
    std::vector<Trial> all;
    for (const Sample& sample : samples_of(platform, variant))
        all.push_back(trial_of(*this, variant, sample));
    return all;
}

std::vector<Trial> stored_key_trials(const Platform& platform, const Variant& variant) {
    if (variant.algorithm == nullptr || variant.origin == Origin::key_loader) return {};
    KeyKind kind;
    kind.value_words = 1;
    kind.writes_indices = variant.origin == Origin::stored_with_positions;
    return kind.trials(platform, variant);
}

} // namespace glsort::detail
