#include "trace/models/reduce_model.hpp"

#include "common/cases/key_order.hpp"
#include "common/cases/operations/reduce.hpp"

namespace glsort::tool {
namespace {

/// The result that a word of a node stands for. Minima and maxima are held as ordered keys, and 0 is none.
std::uint32_t decode_node_word(std::uint32_t word, KeyType type, Reduction op) {
    if (op == Reduction::sum) return type == KeyType::f32 ? support::canonical_sum(word) : word;
    constexpr std::uint32_t ordered_infinity = 0x007FFFFF;
    if (type == KeyType::f32) word = std::max(word, ordered_infinity);
    return static_cast<std::uint32_t>(support::from_ordered_form(type, op == Reduction::min ? ~word : word));
}

} // namespace

void check_partial_results(const support::Workload& work, const detail::Plan& plan, const Snapshot& snapshot,
                           StageLog& log) {
    const support::Case& c = work.spec;
    const auto& options = c.own<support::ReduceOptions>();
    const std::uint64_t width = define_of(snapshot.step, "WIDTH");
    log.open({"partial results"});
    std::uint64_t node_size = 1;
    for (std::uint32_t level = 1; node_size < c.live_count(); ++level) {
        node_size *= detail::reduce_fan_in;
        const std::uint64_t nodes = detail::divide_up(c.live_count(), node_size);
        std::vector<support::Span> spans;
        for (std::uint64_t first = 0; first < c.live_count(); first += node_size)
            spans.push_back(
                {detail::narrow(first), detail::narrow(std::min(first + node_size, c.live_count()))});
        const support::Words words =
            snapshot.read("nodes", nodes * width, plan.rows[snapshot.step.first_row + level][0] * width);
        support::Words found;
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (i % width < options.components)
                found.push_back(decode_node_word(words[i], c.key_type, options.op));
        }
        log.check({"level " + std::to_string(level), Keep::digests, options.components},
                  reduce_spans(work, spans), found);
    }
}

} // namespace glsort::tool
