#include "ops/reduce.hpp"

#include "self_check/trial.hpp"

#include <limits>

namespace glsort::detail {
namespace {

/// The trial's numbers are integers of up to 24 bits, which every type holds exactly. Their sums are longer,
/// so as floats they show the order of the additions.
template <class Number>
class ReduceReference {
public:
    ReduceReference(Reduction op, const Words& random) : op_(op) {
        for (const std::uint32_t bits : random)
            numbers_.push_back(static_cast<Number>(static_cast<std::int32_t>(bits >> 8) - (1 << 22)));
    }

    [[nodiscard]] Words input() const {
        Words words(numbers_.size());
        std::memcpy(words.data(), numbers_.data(), words.size() * word_bytes);
        return words;
    }

    /// Reduces the numbers at the places from `begin` to `end` of the list, pairwise by place.
    [[nodiscard]] std::uint32_t result(const Words& list, std::uint32_t begin, std::uint32_t end) const {
        std::vector<Number> level(power_of_two_from(end), identity());
        for (std::uint32_t place = begin; place < end; ++place)
            level[place] = numbers_[list[place]];
        for (std::size_t size = level.size() / 2; size != 0; size /= 2) {
            for (std::size_t node = 0; node < size; ++node)
                level[node] = combine(level[2 * node], level[2 * node + 1]);
        }
        std::uint32_t word = 0;
        std::memcpy(&word, level.data(), word_bytes);
        return word;
    }

private:
    using Limits = std::numeric_limits<Number>;

    [[nodiscard]] Number identity() const {
        if (op_ == Reduction::sum) return 0;
        if constexpr (Limits::has_infinity)
            return op_ == Reduction::min ? Limits::infinity() : -Limits::infinity();
        return op_ == Reduction::min ? Limits::max() : Limits::min();
    }

    [[nodiscard]] Number combine(Number a, Number b) const {
        return op_ == Reduction::sum ? a + b : op_ == Reduction::min ? std::min(a, b) : std::max(a, b);
    }

    Reduction op_;
    std::vector<Number> numbers_;
};

template <class Number>
Trial reduce_trial(ReduceDesc desc, const Variant& variant) {
    constexpr std::uint32_t cap = 2 * reduce_tile + 77;
    const bool has_segments = is_set(desc.segment_offsets) || desc.segment_count != 0;
    // All strides past a quad take the same loads.
    const std::uint32_t stride = desc.stride != 0 ? std::min(desc.stride / 4, 5U) : desc.components;
    // These are an empty segment, two short ones, a long one, and one that reaches past a count on the GPU.
    const Words offsets = has_segments ? Words{3, 3, 9, 40, cap - 50, cap, cap} : Words{0, cap};
    const std::uint32_t segments = narrow(offsets.size() - (is_set(desc.segment_count_buffer) ? 2 : 1));
    desc.count = cap;
    desc.stride = 4 * stride;
    if (has_segments) desc.segment_count = offsets.size() - 1;
    const auto reduce = std::make_shared<Reduce>(*describe(desc));
    reduce->excluded.chained = !variant.is_chained;

    const ReduceReference<Number> reference(desc.op, random_words(std::size_t{cap} * stride, UINT32_MAX));
    const Words indices = is_set(desc.indices) ? random_words(cap, reduce_tile - 1) : positions_below(cap);
    const Words before((offsets.size() - 1) * desc.components, 0xA5A5A5A5U);
    Words results = before;
    for (std::uint32_t component = 0; component < desc.components; ++component) {
        Words words = indices;
        for (std::uint32_t& word : words)
            word = word * stride + component;
        for (std::uint32_t segment = 0; segment < segments; ++segment) {
            results[segment * desc.components + component] =
                reference.result(words, offsets[segment], std::min(offsets[segment + 1], live_count(desc)));
        }
    }
    return {reduce,
            {{reduce->input, reference.input(), {}},
             {reduce->indices, indices, {}},
             {reduce->segment_offsets, offsets, {}},
             {reduce->segment_count_buffer, {segments}, {}},
             {reduce->output, before, results}}};
}

} // namespace

Trial trial_of(ReduceDesc desc, const TrialSetup& setup) {
    const Variant& variant = setup.check.variant;
    if (desc.type == KeyType::f32) return reduce_trial<float>(desc, variant);
    // Signed sums wrap round as unsigned ones do.
    const bool is_signed = desc.type == KeyType::i32 && desc.op != Reduction::sum;
    return is_signed ? reduce_trial<std::int32_t>(desc, variant) : reduce_trial<std::uint32_t>(desc, variant);
}

} // namespace glsort::detail
