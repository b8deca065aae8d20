#include "trace/models/radix_model.hpp"

#include "support/cases/generators.hpp"
#include "support/cases/reference.hpp"
#include "trace/stage_outputs.hpp"

#include <numeric>

namespace glsort::tool {
namespace {

using detail::digit_bits;
using detail::radix;
using detail::Stage;
using detail::Step;
using support::Words;
namespace shader = detail::shader;

// The same for any order of the same keys.
std::uint64_t content_of(const Words& keys, std::uint32_t words) {
    std::uint64_t sum = 0;
    for (std::uint64_t i = 0; i < keys.size() / words; ++i)
        sum += support::mix(support::load_key(keys, i, words) + 1);
    return sum;
}

} // namespace

RadixModel::RadixModel(RadixInput input, const detail::Plan& plan, StageLog& log)
    : now_(std::move(input)), plan_(plan), log_(log),
      count_(static_cast<std::uint32_t>(now_.keys.size() / support::key_words(now_.rule.key_type))),
      end_bit_(std::min(now_.rule.end_bit, 32 * support::key_words(now_.rule.key_type))),
      values_exist_(!now_.generates_values) {
    now_.rule.count = count_;
    now_.rule.cap.reset();
    const Words offsets = now_.segment_offsets.value_or(Words{0, count_});
    for (std::size_t i = 1; i < offsets.size(); ++i) {
        const Span segment{std::min(offsets[i - 1], count_), std::min(offsets[i], count_)};
        if (segment.begin < segment.end) segments_.push_back(segment);
    }
    const std::uint32_t tile_size = plan.layout.tile_size;
    spans_ = segments_between(now_.segment_offsets ? tile_size : 0, UINT32_MAX);
    if (tile_size != 0) tiles_ = cut_into_tiles(spans_, tile_size);
}

StageId RadixModel::stage_of(const char* name, int pass) const {
    const std::uint32_t tile_size = now_.segment_offsets ? plan_.layout.tile_size : 0;
    const std::uint32_t begin = now_.rule.begin_bit + digit_bits * static_cast<std::uint32_t>(pass);
    if (begin >= end_bit_) return {name, -1, 0, 0, tile_size};
    return {name, pass, begin, std::min(begin + digit_bits, end_bit_), tile_size};
}

KeyBits RadixModel::digit_of(int pass) const {
    const StageId stage = stage_of("", pass);
    const std::uint64_t ones = (std::uint64_t{1} << (stage.end_bit - stage.begin_bit)) - 1;
    return {now_.rule.key_type, now_.rule.order, ones << stage.begin_bit, stage.begin_bit};
}

std::vector<Span> RadixModel::segments_between(std::uint32_t above, std::uint32_t up_to) const {
    std::vector<Span> spans;
    std::copy_if(segments_.begin(), segments_.end(), std::back_inserter(spans), [&](const Span& span) {
        return span.end - span.begin > above && span.end - span.begin <= up_to;
    });
    return spans;
}

Words RadixModel::read_state(const Snapshot& snapshot, std::uint64_t first, std::uint64_t words) const {
    Words state = snapshot.read(plan_.layout.state, first + words);
    state.erase(state.begin(), state.begin() + static_cast<std::ptrdiff_t>(first));
    return state;
}

Words RadixModel::read_digits(const Snapshot& snapshot, std::uint32_t table, int pass) const {
    return read_state(snapshot, table + radix * static_cast<std::uint32_t>(pass), radix);
}

Words RadixModel::read_keys(const Snapshot& snapshot, const std::vector<Span>& spans) const {
    Words keys = snapshot.read(plan_.layout.keys[side_], now_.keys.size());
    keep_only(spans, support::key_words(now_.rule.key_type), keys);
    return keys;
}

void RadixModel::check_elements(const Snapshot& snapshot, const std::vector<Span>& spans,
                                const Words& found_keys, const Words& keys, const Words& values) {
    const KeyType type = now_.rule.key_type;
    log_.check({"keys", Keep::digests, support::key_words(type), type}, keys, found_keys);
    if (plan_.layout.values[side_].empty() || !values_exist_) return;
    Words found = snapshot.read(plan_.layout.values[side_], count_);
    keep_only(spans, 1, found);
    log_.check({"values"}, values, found);
}

void RadixModel::check_input(const Snapshot& snapshot) {
    side_ = snapshot.step.bindings[shader::binding_keys].range.overlaps(plan_.layout.keys[1]) ? 1 : 0;
    log_.open({"depth keys"});
    check_elements(snapshot, spans_, read_keys(snapshot, spans_), now_.keys, now_.values);
}

void RadixModel::check_totals(const Snapshot& snapshot, int pass, const Words& histogram) {
    tile_counts_ = count_digits(now_.keys, tiles_, digit_of(pass));
    log_.open(stage_of("histogram", pass));
    log_.check({"counts", Keep::exact}, column_sums(tile_counts_), histogram);
    if (&snapshot == all_digits_) return;
    log_.check({"tile counts", Keep::nothing, radix}, tile_counts_,
               read_state(snapshot, shader::state_table, tile_counts_.size()));
}

void RadixModel::check_histogram(const Snapshot& snapshot) {
    if (snapshot.step.pass < 0) {
        all_digits_ = &snapshot;
        return;
    }
    check_totals(snapshot, snapshot.step.pass,
                 column_sums(read_state(snapshot, shader::state_table, tiles_.size() * radix)));
}

void RadixModel::check_offsets(const Snapshot& snapshot, int pass) {
    Words offsets = column_sums(tile_counts_);
    std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), 0U);
    log_.open(stage_of("scan", pass));
    log_.check({"offsets", Keep::exact}, offsets, read_digits(snapshot, shader::state_offsets, pass));
}

void RadixModel::check_scan(const Snapshot& snapshot) {
    const Step& step = snapshot.step;
    check_offsets(snapshot, step.pass);
    log_.check({"totals", Keep::nothing}, column_sums(tile_counts_),
               read_digits(snapshot, shader::state_histograms, step.pass));

    // A tile's offset is its row plus its chunk's.
    Words found = read_state(snapshot, shader::state_table, tile_counts_.size());
    if (step.parameters.chunk_table != 0) {
        const std::uint64_t chunks = (tiles_.size() + shader::scan_chunk - 1) / shader::scan_chunk;
        const Words chunk_rows = read_state(snapshot, step.parameters.chunk_table, chunks * radix);
        for (std::size_t at = 0; at < found.size(); ++at)
            found[at] += chunk_rows[at / radix / shader::scan_chunk * radix + at % radix];
    }
    log_.check({"tile offsets", Keep::nothing, radix}, scan_columns(tile_counts_), found);
}

RadixModel::Action RadixModel::action_of(const Step& step) const {
    if (!gpu_chooses_passes(plan_)) return step.stage == Stage::scatter ? Action::sort : Action::copy;
    if (finished_) return Action::skip;
    const std::uint32_t orders =
        read_state(*all_digits_, shader::state_pass_orders + step.parameters.pass, 1)[0];
    if ((orders & shader::pass_copy) != 0) return Action::copy;
    return (orders & shader::pass_sort) != 0 && step.stage == Stage::scatter ? Action::sort : Action::skip;
}

void RadixModel::check_orders(const Step& step, Action action) {
    if (!gpu_chooses_passes(plan_) || finished_) return;
    if (action != Action::sort && step.stage == Stage::scatter) {
        const Words histogram = column_sums(count_digits(now_.keys, tiles_, digit_of(step.pass)));
        if (*std::max_element(histogram.begin(), histogram.end()) != count_)
            log_.fault("the GPU left this pass out, although the keys differ in its digit");
    }
    const bool is_last = std::none_of(plan_.steps.begin(), plan_.steps.end(),
                                      [&](const Step& other) { return other.pass > step.pass; });
    if (is_last && side_ != 0) log_.fault("the GPU's choice of passes leaves the result in scratch");
}

// Keys alone need only rise on the bits sorted so far, and be the same keys.
void RadixModel::accept_other_order_of_ties(const Words& found) {
    if (found == now_.keys) return;
    const std::uint32_t words = support::key_words(now_.rule.key_type);
    const KeyBits sorted{now_.rule.key_type, now_.rule.order, sorted_bits_, 0};
    Words accepted = now_.keys;
    for (std::uint64_t i = 0; i < count_; ++i) {
        if (sorted.of(found, i) == sorted.of(accepted, i))
            support::store_key(accepted, i, words, support::load_key(found, i, words));
    }
    if (content_of(accepted, words) == content_of(now_.keys, words)) now_.keys = std::move(accepted);
}

void RadixModel::sort_by_digit(int pass) {
    if (all_digits_ != nullptr) {
        check_totals(*all_digits_, pass, read_digits(*all_digits_, shader::state_histograms, pass));
        check_offsets(*all_digits_, pass);
    }
    scatter(now_.keys, now_.values, tiles_, digit_of(pass), tile_counts_);
    sorted_bits_ |= digit_of(pass).mask;
}

void RadixModel::check_top_pass(const Snapshot& snapshot) {
    if (count_ == 0) return;
    const std::uint32_t orders =
        read_state(*all_digits_, shader::state_top_orders + snapshot.step.parameters.pass, 1)[0];
    if (orders == 0) return;
    const auto pass = static_cast<int>(
        std::min(orders >> shader::pass_index_shift, (end_bit_ - now_.rule.begin_bit - 1) / digit_bits));
    sort_by_digit(pass);
    side_ ^= 1U;
    values_exist_ = true;
    log_.open(stage_of("top scatter", pass));
    const Words found = read_keys(snapshot, spans_);
    if (snapshot.step.parameters.ties_are_identical != 0) accept_other_order_of_ties(found);
    check_elements(snapshot, spans_, found, now_.keys, now_.values);
}

// A finish that gives up leaves some runs sorted, which the passes after it then start from.
void RadixModel::check_finish(const Snapshot& snapshot) {
    if (sorted_bits_ == 0) return;
    sorted_bits_ = 0;
    finished_ = read_state(snapshot, shader::state_finished, 1)[0] != 0;
    const auto sort = [this](Words& keys, Words& values) {
        const Words order = support::key_order(now_.rule, keys, {0, count_});
        keys = support::apply_order(keys, support::key_words(now_.rule.key_type), order);
        if (!values.empty()) values = support::apply_order(values, 1, order);
    };
    sort(now_.keys, now_.values);
    const Words found_keys = read_keys(snapshot, spans_);
    if (!finished_) {
        const Words found_values =
            now_.values.empty() ? Words{} : snapshot.read(plan_.layout.values[0], count_);
        Words keys = found_keys;
        Words values = found_values;
        sort(keys, values);
        if (keys == now_.keys && values == now_.values) {
            now_.keys = found_keys;
            now_.values = found_values;
        }
    }
    log_.open({finished_ ? "finish" : "abandoned finish"});
    check_elements(snapshot, spans_, found_keys, now_.keys, now_.values);
}

void RadixModel::check_pass(const Snapshot& snapshot) {
    const Step& step = snapshot.step;
    // Where the GPU counts no element, onesweep's histogram never runs.
    if (all_digits_ != nullptr && count_ == 0) return;
    const Action action = action_of(step);
    if (action == Action::sort) sort_by_digit(step.pass);
    if (action != Action::skip) {
        side_ ^= 1U;
        values_exist_ = true;
    }
    constexpr std::array<const char*, 3> names{"scatter", "copy", "skip"};
    log_.open(stage_of(names[static_cast<std::size_t>(action)], step.pass));
    check_orders(step, action);
    const Words found = read_keys(snapshot, spans_);
    if (step.parameters.ties_are_identical != 0) accept_other_order_of_ties(found);
    check_elements(snapshot, spans_, found, now_.keys, now_.values);
}

void RadixModel::check_sorted_spans(const Snapshot& snapshot, const std::vector<Span>& spans,
                                    const Words& offsets) {
    const std::uint32_t words = support::key_words(now_.rule.key_type);
    const Words order = support::key_order(now_.rule, now_.keys, offsets);
    Words keys = support::apply_order(now_.keys, words, order);
    keep_only(spans, words, keys);
    Words values;
    if (!now_.values.empty()) {
        values = support::apply_order(now_.values, 1, order);
        keep_only(spans, 1, values);
    }
    values_exist_ = true;
    check_elements(snapshot, spans, read_keys(snapshot, spans), keys, values);
}

void RadixModel::check_runs(const Snapshot& snapshot) {
    const Step& step = snapshot.step;
    // Each stage makes the runs that the next merge takes, and the last makes one.
    const auto next = std::find_if(plan_.steps.begin(), plan_.steps.end(), [&](const Step& other) {
        return other.stage == Stage::merge && other.pass > step.pass;
    });
    const support::Segments runs{
        support::SegmentLayout::fixed, next == plan_.steps.end() ? count_ : next->parameters.span, {}};
    side_ = step.stage == Stage::merge ? step.parameters.source_side ^ 1U : step.parameters.target_side;
    log_.open({to_string(step.stage), step.pass, 0, 0, plan_.layout.tile_size});
    check_sorted_spans(snapshot, segments_, support::generate_segment_offsets(runs, count_, 0));
}

void RadixModel::check_short_segments(const Snapshot& snapshot) {
    log_.open({"short segments"});
    check_sorted_spans(snapshot, segments_between(0, shader::short_segment), *now_.segment_offsets);
}

void RadixModel::check_medium_segments(const Snapshot& snapshot) {
    log_.open({"medium segments", -1, 0, 0, plan_.layout.tile_size});
    check_sorted_spans(snapshot, segments_between(shader::short_segment, plan_.layout.tile_size),
                       *now_.segment_offsets);
}

// The GPU lists segments in the order in which its groups ran.
void RadixModel::check_classify(const Snapshot& snapshot) {
    const detail::Parameters& parameters = snapshot.step.parameters;
    const std::vector<Span> medium = segments_between(shader::short_segment, parameters.tile_size);
    const std::vector<Span> long_ones = segments_between(parameters.tile_size, UINT32_MAX);
    const std::size_t tile_count = cut_into_tiles(long_ones, parameters.tile_size).size();
    log_.open({"classify", -1, 0, 0, parameters.tile_size});
    const Words head = read_state(snapshot, 0, shader::state_pass_orders);
    log_.check({"list lengths", Keep::exact},
               {static_cast<std::uint32_t>(medium.size()), static_cast<std::uint32_t>(tile_count)},
               {head[shader::state_medium_segments], head[shader::state_tiles]});

    const auto check_list = [&](const char* name, const std::vector<Span>& expected,
                                std::vector<Span> found) {
        std::sort(found.begin(), found.end(), [](Span a, Span b) { return a.begin < b.begin; });
        found.resize(expected.size());
        std::array<Words, 2> bounds;
        for (std::size_t i = 0; i < expected.size(); ++i) {
            bounds[0].insert(bounds[0].end(), {expected[i].begin, expected[i].end});
            bounds[1].insert(bounds[1].end(), {found[i].begin, found[i].end});
        }
        log_.check({name, Keep::digests, 2}, bounds[0], bounds[1]);
        return bounds[0] == bounds[1];
    };
    std::vector<Span> listed;
    const Words entries = read_state(snapshot, parameters.segment_list, 2 * medium.size());
    for (std::size_t at = 0; at < entries.size(); at += 2)
        listed.push_back({entries[at], entries[at] + entries[at + 1]});
    check_list("medium segments", medium, listed);

    listed.clear();
    const Words tiles = read_state(snapshot, parameters.tile_list, shader::tile_entry_words * tile_count);
    for (std::size_t at = 0; at < tiles.size(); at += shader::tile_entry_words) {
        if (listed.empty() || listed.back().begin != tiles[at]) listed.push_back({tiles[at], tiles[at + 1]});
    }
    if (check_list("long segments", long_ones, listed) && listed.size() == long_ones.size())
        tiles_ = cut_into_tiles(listed, parameters.tile_size);
}

} // namespace glsort::tool
