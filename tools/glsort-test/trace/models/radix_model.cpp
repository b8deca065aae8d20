#include "trace/models/radix_model.hpp"

#include "common/cases/generators.hpp"
#include "common/cases/reference.hpp"

#include <numeric>

namespace glsort::tool {
namespace {

using detail::digit_bits;
using detail::radix;
using detail::Step;
using support::Words;

// As in shaders/onesweep/pass_flags.glsl.
constexpr std::uint32_t pass_sort = 1;
constexpr std::uint32_t pass_copy = 2;
constexpr std::uint32_t pass_from_alternate = 4;
constexpr std::uint32_t pass_omits_keys = 64;
constexpr std::uint32_t pass_index_shift = 16;
constexpr std::uint32_t dropped_key = UINT32_MAX;

std::uint32_t tile_size_of(const detail::Plan& plan) {
    for (const Step& step : plan.steps) {
        if (step.stage == "tile sort") return step.kernel.shape.tile();
        if (step.stage == "histogram" || step.stage == "classify") return parameter_of(step, "tile_size");
    }
    return 0;
}

// This digest is the same for any order of the same keys.
std::uint64_t content_of(const Words& keys, std::uint32_t words) {
    std::uint64_t sum = 0;
    for (std::uint64_t i = 0; i < keys.size() / words; ++i)
        sum += mix(support::load_key(keys, i, words) + 1);
    return sum;
}

} // namespace

RadixModel::RadixModel(SortInput input, const detail::Plan& plan, StageLog& log)
    : current_(std::move(input)), plan_(plan), log_(log),
      count_(static_cast<std::uint32_t>(current_.keys.size() / support::key_words(current_.rule.key_type))),
      end_bit_(std::min(current_.rule.end_bit, 32 * support::key_words(current_.rule.key_type))),
      tile_size_(tile_size_of(plan)), values_exist_(!current_.generates_values) {
    current_.rule.count = count_;
    current_.rule.cap.reset();
    segments_ = current_.segments.value_or(std::vector<Span>(count_ != 0 ? 1 : 0, {0, count_}));
    spans_ = segments_between(current_.segments ? tile_size_ : 0, UINT32_MAX);
    if (tile_size_ != 0) tiles_ = cut_into_tiles(spans_, tile_size_);
}

StageId RadixModel::stage_of(const char* name, int pass) const {
    const std::uint32_t tile_size = current_.segments ? tile_size_ : 0;
    const std::uint32_t begin = current_.rule.begin_bit + digit_bits * static_cast<std::uint32_t>(pass);
    if (begin >= end_bit_) return {name, -1, 0, 0, tile_size};
    return {name, pass, begin, std::min(begin + digit_bits, end_bit_), tile_size};
}

KeyBits RadixModel::digit_of(int pass) const {
    const StageId stage = stage_of("", pass);
    const std::uint64_t ones = (std::uint64_t{1} << (stage.end_bit - stage.begin_bit)) - 1;
    return {current_.rule.key_type, current_.rule.order, ones << stage.begin_bit, stage.begin_bit};
}

std::vector<Span> RadixModel::segments_between(std::uint32_t above, std::uint32_t up_to) const {
    std::vector<Span> spans;
    std::copy_if(segments_.begin(), segments_.end(), std::back_inserter(spans), [&](const Span& span) {
        return span.end - span.begin > above && span.end - span.begin <= up_to;
    });
    return spans;
}

// Where the GPU chooses its passes, one may run from the step's target to its source, or not at all.
bool RadixModel::result_is_in_source(const Step& step) const {
    if (!access_of(step, "source_keys").written) return false;
    // For long segments, `in_alternate_` counts from the step's own source.
    return in_alternate_ == (step.stage != "long segments" && parameter_of(step, "reads_alternate") != 0);
}

// Onesweep's upfront histogram has 256 words for each pass, and reduce-then-scan reuses one set.
Words RadixModel::read_digits(const Snapshot& snapshot, detail::Name array, int pass) const {
    return snapshot.read(array, radix,
                         &snapshot == upfront_histogram_ ? radix * static_cast<std::uint32_t>(pass) : 0);
}

Words RadixModel::read_keys(const Snapshot& snapshot, const std::vector<Span>& spans) const {
    Words keys = snapshot.read(result_is_in_source(snapshot.step) ? "source_keys" : "target_keys",
                               current_.keys.size());
    keep_only(spans, support::key_words(current_.rule.key_type), keys);
    return keys;
}

void RadixModel::check_elements(const Snapshot& snapshot, const std::vector<Span>& spans,
                                const Words& found_keys, const Words& keys, const Words& values) {
    const KeyType type = current_.rule.key_type;
    if (!keys_are_omitted_)
        log_.check({"keys", Keep::digests, support::key_words(type), type}, keys, found_keys);
    if (current_.values.empty() || !values_exist_) return;
    Words found =
        snapshot.read(result_is_in_source(snapshot.step) ? "source_values" : "target_values", count_);
    keep_only(spans, 1, found);
    log_.check({"values"}, values, found);
}

void RadixModel::check_totals(const Snapshot& snapshot, int pass, const Words& histogram) {
    tile_counts_ = count_digits(current_.keys, tiles_, digit_of(pass));
    log_.open(stage_of("histogram", pass));
    log_.check({"counts", Keep::exact}, column_sums(tile_counts_), histogram);
    if (&snapshot == upfront_histogram_) return;
    log_.check({"tile counts", Keep::nothing, radix}, tile_counts_,
               snapshot.read("tile_counts", tile_counts_.size()));
}

void RadixModel::check_histogram(const Snapshot& snapshot) {
    if (snapshot.step.pass < 0) {
        upfront_histogram_ = &snapshot;
        in_alternate_ = parameter_of(snapshot.step, "has_both_sources") != 0
                            ? (snapshot.read("pass_flags", 1)[0] & pass_from_alternate) != 0
                            : parameter_of(snapshot.step, "reads_alternate") != 0;
        return;
    }
    check_totals(snapshot, snapshot.step.pass,
                 column_sums(snapshot.read("tile_counts", tiles_.size() * radix)));
}

void RadixModel::check_loaded_keys(const Snapshot& snapshot, const Words& positions, std::uint32_t elements) {
    const KeyType type = current_.rule.key_type;
    const std::uint32_t words = support::key_words(type);
    Words keys(std::size_t{elements} * words, dropped_key);
    for (std::size_t i = 0; i < positions.size(); ++i)
        support::store_key(keys, positions[i], words, support::load_key(current_.keys, i, words));
    log_.open({"load keys"});
    log_.check({"keys", Keep::digests, words, type}, keys, snapshot.read("target_keys", keys.size()));
    log_.check({"counts", Keep::exact}, {elements, count_},
               {snapshot.read("loaded_count", 1)[0], snapshot.read("kept_count", 1)[0]});
}

void RadixModel::check_offsets(const Snapshot& snapshot, int pass) {
    Words offsets = column_sums(tile_counts_);
    std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), 0U);
    log_.open(stage_of("scan", pass));
    log_.check({"offsets", Keep::exact}, offsets, read_digits(snapshot, "digit_offsets", pass));
}

void RadixModel::check_scan(const Snapshot& snapshot) {
    const Step& step = snapshot.step;
    check_offsets(snapshot, step.pass);
    log_.check({"totals", Keep::nothing}, column_sums(tile_counts_),
               read_digits(snapshot, "digit_counts", step.pass));

    // A tile's offset is its row plus its chunk's.
    Words found = snapshot.read("tile_counts", tile_counts_.size());
    if (parameter_of(step, "has_chunks") != 0) {
        const Words chunk_rows =
            snapshot.read("chunk_counts", detail::divide_up(tiles_.size(), detail::scan_chunk) * radix);
        for (std::size_t at = 0; at < found.size(); ++at)
            found[at] += chunk_rows[at / radix / detail::scan_chunk * radix + at % radix];
    }
    log_.check({"tile offsets", Keep::nothing, radix}, scan_columns(tile_counts_), found);
}

std::uint32_t RadixModel::flags_of(const Step& step) const {
    if (!gpu_chooses_passes() || (step.stage != "scatter" && step.stage != "copy")) return 0;
    return upfront_histogram_->read("pass_flags", 1, parameter_of(step, "pass"))[0];
}

RadixModel::Action RadixModel::action_of(const Step& step) const {
    if (!gpu_chooses_passes()) return step.stage == "scatter" ? Action::sort : Action::copy;
    if (is_sorted_) return Action::skip;
    const std::uint32_t flags = flags_of(step);
    if ((flags & pass_copy) != 0) return Action::copy;
    return (flags & pass_sort) != 0 && step.stage == "scatter" ? Action::sort : Action::skip;
}

void RadixModel::check_flags(const Step& step, Action action) {
    if (!gpu_chooses_passes() || is_sorted_) return;
    if (action != Action::sort && step.stage == "scatter") {
        const Words histogram = column_sums(count_digits(current_.keys, tiles_, digit_of(step.pass)));
        if (*std::max_element(histogram.begin(), histogram.end()) != count_)
            log_.fault("the GPU left this pass out, although the keys differ in its digit");
    }
    const bool is_last = std::none_of(plan_.steps.begin(), plan_.steps.end(),
                                      [&](const Step& other) { return other.pass > step.pass; });
    if (is_last && in_alternate_) log_.fault("the GPU's choice of passes leaves the result in scratch");
}

// Keys alone need only rise on the bits sorted so far, and be the same keys.
void RadixModel::accept_other_order_of_ties(const Words& found) {
    if (found == current_.keys) return;
    const std::uint32_t words = support::key_words(current_.rule.key_type);
    const KeyBits sorted{current_.rule.key_type, current_.rule.order, sorted_bits_, 0};
    Words accepted = current_.keys;
    for (std::uint64_t i = 0; i < count_; ++i) {
        if (sorted.of(found, i) == sorted.of(accepted, i))
            support::store_key(accepted, i, words, support::load_key(found, i, words));
    }
    if (content_of(accepted, words) == content_of(current_.keys, words)) current_.keys = std::move(accepted);
}

void RadixModel::check_scattered(const Snapshot& snapshot) {
    const Words found = read_keys(snapshot, spans_);
    if (parameter_of(snapshot.step, "ties_are_identical") != 0) accept_other_order_of_ties(found);
    check_elements(snapshot, spans_, found, current_.keys, current_.values);
}

void RadixModel::sort_by_digit(int pass) {
    if (upfront_histogram_ != nullptr) {
        check_totals(*upfront_histogram_, pass, read_digits(*upfront_histogram_, "digit_counts", pass));
        check_offsets(*upfront_histogram_, pass);
    }
    scatter(current_.keys, current_.values, tiles_, digit_of(pass), tile_counts_);
    sorted_bits_ |= digit_of(pass).mask;
}

// See shaders/onesweep/scatter_positions.comp.
void RadixModel::check_position_pass(const Snapshot& snapshot) {
    const int pass = snapshot.step.pass;
    sort_by_digit(pass);
    Words words = current_.values;
    for (std::size_t i = 0; i < words.size(); ++i)
        words[i] |= static_cast<std::uint32_t>(digit_of(pass + 1).of(current_.keys, i)) << 24;
    log_.open(stage_of("scatter positions", pass));
    log_.check({"words"}, words, snapshot.read("target_keys", words.size()));
}

void RadixModel::check_top_pass(const Snapshot& snapshot) {
    if (count_ == 0) return;
    const std::uint32_t flags =
        upfront_histogram_->read("top_flags", 1, parameter_of(snapshot.step, "pass"))[0];
    if (flags == 0) return;
    if (current_.keeps_source && !source_) source_ = current_;
    const auto pass = static_cast<int>(
        std::min(flags >> pass_index_shift, (end_bit_ - current_.rule.begin_bit - 1) / digit_bits));
    sort_by_digit(pass);
    in_alternate_ = snapshot.step.pass == 0;
    values_exist_ = true;
    log_.open(stage_of("top scatter", pass));
    check_scattered(snapshot);
}

// A local sort that gives up leaves some runs sorted, and the ordinary passes then start from those.
void RadixModel::check_local_sort(const Snapshot& snapshot) {
    if (sorted_bits_ == 0) return;
    sorted_bits_ = 0;
    is_sorted_ = snapshot.read("is_sorted", 1)[0] != 0;
    const auto sort = [this](Words& keys, Words& values) {
        const Words order = support::key_order(current_.rule, keys, {0, count_});
        keys = support::apply_order(keys, support::key_words(current_.rule.key_type), order);
        if (!values.empty()) values = support::apply_order(values, 1, order);
    };
    sort(current_.keys, current_.values);
    const Words found_keys = read_keys(snapshot, spans_);
    if (!is_sorted_) {
        const Words found_values = current_.values.empty() ? Words{} : snapshot.read("target_values", count_);
        Words keys = found_keys;
        Words values = found_values;
        sort(keys, values);
        if (keys == current_.keys && values == current_.values) {
            current_.keys = found_keys;
            current_.values = found_values;
        }
    }
    log_.open({is_sorted_ ? "finish" : "abandoned finish"});
    check_elements(snapshot, spans_, found_keys, current_.keys, current_.values);
    if (is_sorted_ || !source_) return;
    current_ = *source_;
    in_alternate_ = parameter_of(upfront_histogram_->step, "reads_alternate") != 0;
}

void RadixModel::check_pass(const Snapshot& snapshot) {
    const Step& step = snapshot.step;
    // Where the GPU counts no element, onesweep's histogram never runs.
    if (upfront_histogram_ != nullptr && count_ == 0) return;
    // The first pass from a kept source may bind neither the target nor the buffer that holds the result.
    if (is_sorted_ && current_.keeps_source && step.pass == 0) return;
    const Action action = action_of(step);
    if (action == Action::sort) sort_by_digit(step.pass);
    if (action != Action::skip) {
        in_alternate_ = !in_alternate_;
        values_exist_ = true;
    }
    constexpr std::array<const char*, 3> names{"scatter", "copy", "skip"};
    log_.open(stage_of(names[static_cast<std::size_t>(action)], step.pass));
    check_flags(step, action);
    // After the last pass that moved anything, the keys may be gone.
    if (action == Action::skip && keys_are_omitted_) return;
    keys_are_omitted_ = (flags_of(step) & pass_omits_keys) != 0;
    check_scattered(snapshot);
}

void RadixModel::check_sorted_spans(const Snapshot& snapshot, const std::vector<Span>& spans,
                                    const Words& offsets) {
    const std::uint32_t words = support::key_words(current_.rule.key_type);
    const Words order = support::key_order(current_.rule, current_.keys, offsets);
    Words keys = support::apply_order(current_.keys, words, order);
    keep_only(spans, words, keys);
    Words values;
    if (!current_.values.empty()) {
        values = support::apply_order(current_.values, 1, order);
        keep_only(spans, 1, values);
    }
    values_exist_ = true;
    check_elements(snapshot, spans, read_keys(snapshot, spans), keys, values);
}

void RadixModel::check_runs(const Snapshot& snapshot) {
    const Step& step = snapshot.step;
    // Each stage makes the runs that the next merge takes, and the last makes one.
    const auto next = std::find_if(plan_.steps.begin(), plan_.steps.end(), [&](const Step& other) {
        return other.stage == "merge" && other.pass > step.pass;
    });
    const support::Segments runs{support::SegmentLayout::fixed,
                                 next == plan_.steps.end() ? count_ : parameter_of(*next, "run_length"),
                                 {}};
    log_.open({step.stage.c_str(), step.pass, 0, 0, tile_size_});
    check_sorted_spans(snapshot, segments_, support::generate_segment_offsets(runs, count_, 0));
}

void RadixModel::check_short_segments(const Snapshot& snapshot) {
    log_.open({"short segments"});
    check_sorted_spans(snapshot, segments_between(0, detail::short_segment), support::offsets_of(segments_));
}

void RadixModel::check_medium_segments(const Snapshot& snapshot) {
    log_.open({"medium segments", -1, 0, 0, tile_size_});
    check_sorted_spans(snapshot, segments_between(detail::short_segment, tile_size_),
                       support::offsets_of(segments_));
}

void RadixModel::check_selected_segments(const Snapshot& snapshot) {
    std::vector<Span> heads = segments_between(detail::short_segment, tile_size_);
    for (Span& head : heads)
        head.end = head.begin + parameter_of(snapshot.step, "limit");
    log_.open({"select in segments", -1, 0, 0, tile_size_});
    check_sorted_spans(snapshot, heads, support::offsets_of(segments_));
}

void RadixModel::check_long_segments(const Snapshot& snapshot) {
    const Step& step = snapshot.step;
    const auto end_pass = static_cast<int>(parameter_of(step, "end_pass"));
    for (int pass = step.pass; pass < end_pass; ++pass) {
        tile_counts_ = count_digits(current_.keys, tiles_, digit_of(pass));
        sort_by_digit(pass);
    }
    values_exist_ = true;
    // The passes go back and forth, from the step's source.
    in_alternate_ = (end_pass - step.pass) % 2 != 0;
    log_.open({"long segments", step.pass, 0, 0, tile_size_});
    check_scattered(snapshot);
}

// The GPU lists segments in the order in which its groups ran.
void RadixModel::check_classify(const Snapshot& snapshot) {
    const std::vector<Span> medium = segments_between(detail::short_segment, tile_size_);
    const std::vector<Span> long_ones = segments_between(tile_size_, UINT32_MAX);
    const std::size_t tile_count = cut_into_tiles(long_ones, tile_size_).size();
    log_.open({"classify", -1, 0, 0, tile_size_});
    log_.check({"list lengths", Keep::exact},
               {static_cast<std::uint32_t>(medium.size()), static_cast<std::uint32_t>(tile_count)},
               {snapshot.read("listed_segments", 1)[0], snapshot.read("listed_tiles", 1)[0]});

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
    const Words entries = snapshot.read("segment_list", 2 * medium.size());
    for (std::size_t at = 0; at < entries.size(); at += 2)
        listed.push_back({entries[at], entries[at] + entries[at + 1]});
    check_list("medium segments", medium, listed);

    listed.clear();
    const Words tiles = snapshot.read("tile_list", 3 * tile_count);
    for (std::size_t at = 0; at < tiles.size(); at += 3) {
        if (listed.empty() || listed.back().begin != tiles[at]) listed.push_back({tiles[at], tiles[at + 1]});
    }
    if (check_list("long segments", long_ones, listed) && listed.size() == long_ones.size())
        tiles_ = cut_into_tiles(listed, tile_size_);
}

} // namespace glsort::tool
