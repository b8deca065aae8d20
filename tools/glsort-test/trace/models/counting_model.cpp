#include "trace/models/counting_model.hpp"

#include "common/cases/key_order.hpp"

#include <numeric>

namespace glsort::tool {

using detail::radix;
using support::Words;

CountingModel::CountingModel(const SortInput& input, KeyType type, StageLog& log)
    : type_(type), log_(log),
      reversal_(input.rule.order == Order::descending ? static_cast<std::uint32_t>(support::all_ones(type))
                                                      : 0),
      values_(input.keys), counts_(std::size_t{1} << support::key_bits(type)) {
    for (std::uint32_t& value : values_)
        ++counts_[value ^= reversal_];
}

void CountingModel::check_counts(const Snapshot& snapshot) {
    Words by_stored_key(counts_.size());
    for (std::uint32_t value = 0; value < counts_.size(); ++value)
        by_stored_key[support::from_ordered_form(type_, value ^ reversal_)] = counts_[value];
    log_.open({"count values"});
    // There are two sets of counters, and a selector whose top bit names the one that is zero.
    const auto values = static_cast<std::ptrdiff_t>(counts_.size());
    const Words sets = snapshot.read("global_counts", 2 * counts_.size() + 1);
    const auto filled = sets.begin() + (sets.back() >> 31 == 0 ? values : 0);
    log_.check({"counts"}, by_stored_key, Words(filled, filled + values));
}

void CountingModel::check_rows(const Snapshot& snapshot) {
    Words ends(counts_.size());
    Words sizes;
    for (std::size_t first = 0; first < counts_.size(); first += radix) {
        std::partial_sum(&counts_[first], &counts_[first] + radix, &ends[first]);
        sizes.push_back(ends[first + radix - 1]);
    }
    log_.open({"sum rows"});
    log_.check({"value ends"}, ends, snapshot.read("value_ends", ends.size()));
    log_.check({"row counts", Keep::exact}, sizes, snapshot.read("digit_counts", sizes.size(), radix));
    if (parameter_of(snapshot.step, "counts_low_bytes") != 0)
        log_.check({"column counts", Keep::exact}, column_sums(counts_),
                   snapshot.read("digit_counts", radix));
}

// The first pass leaves each key's high byte above its position.
void CountingModel::check_scatter(const Snapshot& snapshot) {
    const bool is_first = snapshot.step.pass == 0;
    const std::uint32_t sorted_bits = is_first ? radix - 1 : UINT32_MAX;
    Words words = support::positions_up_to(values_.size());
    std::stable_sort(words.begin(), words.end(), [&](std::uint32_t a, std::uint32_t b) {
        return (values_[a] & sorted_bits) < (values_[b] & sorted_bits);
    });
    if (is_first) {
        for (std::uint32_t& word : words)
            word |= values_[word] / radix << 24;
    }
    log_.open({"scatter positions", snapshot.step.pass});
    log_.check({"words"}, words, snapshot.read("target_keys", words.size()));
}

} // namespace glsort::tool
