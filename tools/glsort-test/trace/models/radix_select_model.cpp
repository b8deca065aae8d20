#include "trace/models/radix_select_model.hpp"

#include "common/cases/key_order.hpp"
#include "common/cases/reference.hpp"

namespace glsort::tool {

using support::Words;

RadixSelectModel::RadixSelectModel(SortInput input, std::uint64_t limit, StageLog& log)
    : input_(std::move(input)), log_(log), key_words_(support::key_words(input_.rule.key_type)) {
    const support::Case& rule = input_.rule;
    const std::uint64_t all = support::compared_bits(
        rule, support::from_ordered_form(rule.key_type, support::all_ones(rule.key_type)));
    for (std::uint32_t position = 0; position < input_.keys.size() / key_words_; ++position) {
        const std::uint64_t bits =
            support::compared_bits(rule, support::load_key(input_.keys, position, key_words_));
        sorted_.emplace_back(rule.order == Order::descending ? all - bits : bits, position);
    }
    std::sort(sorted_.begin(), sorted_.end());
    wanted_ = static_cast<std::uint32_t>(std::min<std::uint64_t>(limit, sorted_.size()));
}

void RadixSelectModel::append(Words& words, Element element) const {
    words.insert(words.end(), {element.second, static_cast<std::uint32_t>(element.first)});
    if (key_words_ == 2) words.push_back(static_cast<std::uint32_t>(element.first >> 32));
}

// The range holds the elements that share the last wanted one's digits so far.
void RadixSelectModel::check_pass(const Snapshot& snapshot) {
    if (is_narrow_enough_ || wanted_ == 0) return;
    const detail::Step& step = snapshot.step;
    const std::uint64_t open_bits = (std::uint64_t{1} << parameter_of(step, "digit_shift")) - 1;
    const auto [key, position] = sorted_[wanted_ - 1];
    Element low{key & ~open_bits, 0};
    Element high{key | open_bits, UINT32_MAX};
    if (parameter_of(step, "of_position") != 0) {
        low = {key, position & ~open_bits};
        high = {key, position | open_bits};
    }
    const auto below = std::lower_bound(sorted_.begin(), sorted_.end(), low) - sorted_.begin();
    candidates_ =
        static_cast<std::uint32_t>(std::upper_bound(sorted_.begin(), sorted_.end(), high) - sorted_.begin());
    is_narrow_enough_ = candidates_ <= wanted_ + define_of(step, "MOST_UNWANTED");

    Words bounds;
    append(bounds, low);
    append(bounds, high);
    log_.open({"select", step.pass});
    log_.check({"bounds", Keep::exact}, bounds, snapshot.read("bounds", bounds.size()));
    log_.check({"counts", Keep::exact}, {static_cast<std::uint32_t>(below), is_narrow_enough_ ? 1U : 0U},
               {snapshot.read("below", 1)[0], snapshot.read("is_narrow_enough", 1)[0]});
}

void RadixSelectModel::check_collect(const Snapshot& snapshot) {
    const std::size_t element_words = key_words_ + 1;
    const Words words = snapshot.read("candidates", candidates_ * element_words);
    std::vector<Element> found;
    for (std::size_t at = 0; at < words.size(); at += element_words)
        found.emplace_back(words[at + 1] | (key_words_ == 2 ? std::uint64_t{words[at + 2]} << 32 : 0),
                           words[at]);
    std::sort(found.begin(), found.end());
    std::array<Words, 2> candidates;
    for (std::size_t i = 0; i < found.size(); ++i) {
        append(candidates[0], sorted_[i]);
        append(candidates[1], found[i]);
    }
    log_.open({"collect"});
    log_.check({"count", Keep::exact}, {candidates_}, snapshot.read("collected", 1));
    log_.check({"candidates", Keep::digests, key_words_ + 1}, candidates[0], candidates[1]);
}

void RadixSelectModel::check_rank(const Snapshot& snapshot) {
    Words order;
    for (std::size_t i = 0; i < wanted_; ++i)
        order.push_back(sorted_[i].second);
    log_.open({"rank"});
    log_.check({"keys", Keep::digests, key_words_, input_.rule.key_type},
               support::pick(input_.keys, key_words_, order),
               snapshot.read("target_keys", std::uint64_t{wanted_} * key_words_));
    if (!input_.values.empty()) log_.check({"values"}, order, snapshot.read("target_values", wanted_));
}

} // namespace glsort::tool
