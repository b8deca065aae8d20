#include "trace/models/sample_sort_model.hpp"

#include "common/cases/key_order.hpp"
#include "common/cases/reference.hpp"

namespace glsort::tool {
namespace {

using detail::PositionsKept;
using detail::Step;
using support::Words;

// As in shaders/sample_sort/random.glsl.
std::uint32_t pick_from_stratum(std::uint32_t seed, std::uint32_t n, std::uint32_t stride,
                                std::uint32_t longer) {
    std::uint32_t bits = (n + seed) * 0x9E3779B1U;
    bits = (bits ^ (bits >> 15) ^ seed) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35U;
    return n * stride + std::min(n, longer) + ((bits >> 16) * (stride + (n < longer ? 1 : 0)) >> 16);
}

// As in shaders/sample_sort/division.glsl.
constexpr std::uint32_t low_oversampling = 4;

std::uint64_t compared_bits(const detail::Plan& plan) {
    const Step& step = *std::find_if(plan.steps.begin(), plan.steps.end(),
                                     [](const Step& each) { return each.stage == "buckets"; });
    if (define_of(step, "MASKS_KEYS") == 0) return UINT64_MAX;
    return std::uint64_t{parameter_of(step, "compared_high")} << 32 | parameter_of(step, "compared_low");
}

} // namespace

SampleSortModel::SampleSortModel(SortInput input, Words positions, const detail::Plan& plan, StageLog& log)
    : input_(std::move(input)), positions_(std::move(positions)), log_(log),
      key_words_(support::key_words(input_.rule.key_type)), ordered_{input_.rule.key_type, input_.rule.order,
                                                                     greatest_key(), 0},
      compared_(compared_bits(plan) & greatest_key()) {}

bool SampleSortModel::is_low(const Step& step) const {
    return input_.rule.live_count() < std::uint64_t{low_oversampling} * parameter_of(step, "low_buckets") *
                                          parameter_of(step, "low_stride");
}

std::uint32_t SampleSortModel::buckets_of(const Step& step) const {
    return parameter_of(step, is_low(step) ? "low_buckets" : "buckets");
}

std::uint32_t SampleSortModel::oversampling_of(const Step& step) const {
    return is_low(step) ? low_oversampling : parameter_of(step, "oversampling");
}

std::uint32_t SampleSortModel::sample_position(const Step& step, std::uint32_t number) const {
    const std::uint32_t seed = parameter_of(step, "seed");
    if (is_low(step)) return pick_from_stratum(seed, number, parameter_of(step, "low_stride"), 0);
    return pick_from_stratum(seed, number, parameter_of(step, "sample_stride"),
                             parameter_of(step, "longer_strata"));
}

void SampleSortModel::append_key(Words& words, std::uint64_t key) const {
    words.push_back(static_cast<std::uint32_t>(key));
    if (key_words_ == 2) words.push_back(static_cast<std::uint32_t>(key >> 32));
}

void SampleSortModel::draw_samples(const Step& step) {
    for (std::uint32_t number = 0; number < buckets_of(step) * oversampling_of(step); ++number) {
        const std::uint32_t position = sample_position(step, number);
        const auto found = std::lower_bound(positions_.begin(), positions_.end(), position);
        const bool is_kept = found != positions_.end() && *found == position;
        const auto index = static_cast<std::uint64_t>(found - positions_.begin());
        samples_.emplace_back(is_kept ? ordered_.of(input_.keys, index) & compared_ : compared_, number);
    }
}

void SampleSortModel::check_bounds(const Snapshot& snapshot) {
    const Step& step = snapshot.step;
    Words keys;
    for (const Element& sample : samples_)
        append_key(keys, sample.first);
    log_.check({"samples", Keep::nothing, key_words_}, keys, snapshot.read("samples", keys.size()));

    std::vector<Element> coarse;
    for (std::uint32_t n = 0; n < parameter_of(step, "coarse_samples"); ++n)
        coarse.push_back(samples_.at(
            pick_from_stratum(parameter_of(step, "seed"), n, parameter_of(step, "coarse_stride"), 0)));
    std::sort(coarse.begin(), coarse.end());
    Words bounds;
    for (std::size_t rank = 0; rank < coarse.size(); rank += parameter_of(step, "coarse_per_interval"))
        bounds.push_back(coarse[rank].second);
    log_.check({"bounds", Keep::nothing}, bounds, snapshot.read("bounds", bounds.size()));
}

void SampleSortModel::check_splitters(const Snapshot& snapshot) {
    const std::uint32_t oversampling = oversampling_of(snapshot.step);
    std::sort(samples_.begin(), samples_.end());
    Words words;
    for (std::size_t rank = oversampling; rank < samples_.size(); rank += oversampling) {
        splitters_.emplace_back(samples_[rank].first, sample_position(snapshot.step, samples_[rank].second));
        words.push_back(splitters_.back().second);
        append_key(words, splitters_.back().first);
    }
    log_.check({"splitters", Keep::nothing, key_words_ + 1}, words,
               snapshot.read("splitters", words.size(), key_words_ + 1));
}

void SampleSortModel::check_sample(const Snapshot& snapshot) {
    log_.open({"sample"});
    draw_samples(snapshot.step);
    if (parameter_of(snapshot.step, "stored_samples") != 0 && !is_low(snapshot.step))
        return check_bounds(snapshot);
    check_splitters(snapshot);
}

void SampleSortModel::check_split(const Snapshot& snapshot) {
    if (is_low(snapshot.step)) return;
    log_.open({"split"});
    check_splitters(snapshot);
}

// See shaders/sample_sort/tiles.glsl. Positions that are not kept are 0.
SampleSortModel::Grouped SampleSortModel::read_grouped(const Snapshot& snapshot) const {
    const Step& step = snapshot.step;
    const auto kept = static_cast<PositionsKept>(define_of(step, "POSITIONS_KEPT"));
    const std::uint32_t value_words = define_of(step, "HAS_VALUES");
    const std::uint64_t count = parameter_of(step, "count");
    const std::uint32_t bits = parameter_of(step, "tile_bits");
    const std::uint32_t in_tile = (1U << bits) - 1;
    const Words words = snapshot.read("grouped", count * (key_words_ + value_words));
    Words places =
        snapshot.read("places", kept == PositionsKept::packed ? detail::divide_up(count * bits, 32) : 0);
    places.push_back(0);

    const bool holds_pairs = key_words_ == 1 && value_words != 0;
    Grouped grouped{std::vector<Element>(count), Words(count * value_words)};
    for (std::size_t i = 0; i < count; ++i) {
        auto& [key, position] = grouped.elements[i];
        key = support::load_key(words, holds_pairs ? 2 * i : i, key_words_);
        if (value_words != 0) position = grouped.values[i] = words[holds_pairs ? 2 * i + 1 : 2 * count + i];
        if (kept != PositionsKept::packed) continue;
        const std::size_t bit = i * bits;
        const std::uint64_t two_words = std::uint64_t{places[bit / 32 + 1]} << 32 | places[bit / 32];
        position = static_cast<std::uint32_t>((i & ~in_tile) | (two_words >> bit % 32 & in_tile));
    }
    return grouped;
}

// Stored values are put back at their elements' positions, since their order in a piece is open.
void SampleSortModel::check_carried_values(const Grouped& grouped) {
    Words values(input_.values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::uint32_t position = grouped.elements[i].second;
        if (position < values.size()) values[position] = grouped.values[i];
    }
    log_.check({"values"}, input_.values, values);
}

void SampleSortModel::check_group(const Snapshot& snapshot) {
    const Step& step = snapshot.step;
    const std::uint32_t bits = parameter_of(step, is_low(step) ? "low_tile_bits" : "tile_bits");
    const std::size_t row_words = buckets_of(step) / 2 + 1;
    const bool has_positions =
        static_cast<PositionsKept>(define_of(step, "POSITIONS_KEPT")) != PositionsKept::nowhere;
    const std::size_t tiles = detail::divide_up(input_.rule.live_count(), 1U << bits);

    std::vector<std::vector<Element>> pieces(tiles * 2 * row_words);
    for (std::size_t i = 0; i < positions_.size(); ++i) {
        const std::uint64_t key = ordered_.of(input_.keys, i);
        const auto after =
            std::upper_bound(splitters_.begin(), splitters_.end(), Element{key & compared_, positions_[i]});
        const auto bucket = static_cast<std::size_t>(after - splitters_.begin());
        pieces[(positions_[i] >> bits) * 2 * row_words + bucket].emplace_back(
            key, has_positions ? positions_[i] : 0);
    }

    const Grouped grouped = read_grouped(snapshot);
    std::vector<Element> sorted = grouped.elements;
    Words rows(tiles * row_words);
    std::array<Words, 2> elements;
    std::uint32_t begin = 0;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        if (piece % (2 * row_words) == 0) begin = 0;
        rows[piece / 2] |= begin << (piece % 2 * 16);
        Element* const found = sorted.data() + (piece / (2 * row_words) << bits) + begin;
        std::sort(pieces[piece].begin(), pieces[piece].end());
        std::sort(found, found + pieces[piece].size());
        for (std::size_t i = 0; i < pieces[piece].size(); ++i, ++begin) {
            append_key(elements[0], pieces[piece][i].first);
            elements[0].push_back(pieces[piece][i].second);
            append_key(elements[1], found[i].first);
            elements[1].push_back(found[i].second);
        }
    }
    log_.open({"group"});
    log_.check({"pieces", Keep::nothing, static_cast<std::uint32_t>(row_words)}, rows,
               snapshot.read("pieces", rows.size()));
    log_.check({"grouped", Keep::nothing, key_words_ + 1}, elements[0], elements[1]);
    if (step.binds("source_values")) check_carried_values(grouped);
}

void SampleSortModel::check_buckets(const Snapshot& snapshot) {
    const auto count = static_cast<std::uint32_t>(positions_.size());
    support::Case rule = input_.rule;
    rule.count = count;
    rule.cap.reset();
    const Words order = support::key_order(rule, input_.keys, {0, count});
    log_.open({"buckets"});
    if (parameter_of(snapshot.step, "writes_keys") != 0) {
        log_.check({"keys", Keep::digests, key_words_, rule.key_type},
                   support::apply_order(input_.keys, key_words_, order),
                   snapshot.read("target_keys", input_.keys.size()));
    }
    if (!input_.values.empty())
        log_.check({"values"}, support::apply_order(input_.values, 1, order),
                   snapshot.read("target_values", count));
    if (parameter_of(snapshot.step, "reports_count") != 0)
        log_.check({"count", Keep::exact}, {count}, snapshot.read("kept_count", 1));
}

} // namespace glsort::tool
