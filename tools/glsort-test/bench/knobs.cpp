#include "bench/knobs.hpp"

#include "common/cases/operation.hpp"

namespace glsort::tool {
namespace {

using detail::Ranking;
using detail::Shape;
using detail::Tuning;

std::string label_of(Shape shape) {
    return "{" + std::to_string(shape.group_size) + ", " + std::to_string(shape.items) + "}";
}
std::string label_of(std::uint32_t number) {
    return std::to_string(number);
}
std::string label_of(Ranking ranking) {
    if (ranking == Ranking::barriers) return "Ranking::barriers";
    return ranking == Ranking::atomics ? "Ranking::atomics" : "Ranking::ballots";
}

template <class T>
Knob knob(const char* name, std::uint64_t count, T& (*field)(Tuning&), const std::vector<T>& values) {
    Knob result{name, count, {}};
    for (const T value : values)
        result.settings.push_back({label_of(value), [=](Tuning& tuning) { field(tuning) = value; }});
    return result;
}

#define KNOB(field, count, ...)                                                                              \
    knob(                                                                                                    \
        #field, count, +[](Tuning & tuning) -> auto& { return tuning.field; }, __VA_ARGS__)

void add_onesweep_knobs(std::vector<Knob>& knobs, std::uint64_t count, const detail::Device& device) {
    knobs.push_back(KNOB(onesweep.lookback_batch, count, {2, 4, 8, 16}));
    knobs.push_back(KNOB(onesweep.histogram, count, {{256, 8}, {512, 8}, {1024, 8}}));
    knobs.push_back(KNOB(onesweep.histogram_groups, count, {64, 256, 1024}));
    if (device.cores == 0) return;
    knobs.push_back(KNOB(onesweep.persistent_scatters, count, {0, 1, 2}));
    if (!device.subgroup_arithmetic) return;
    knobs.push_back(KNOB(onesweep.persistent_local_sorts, count, {0, 1, 2}));
    knobs.push_back(KNOB(onesweep.local_sort, count, {{512, 6}, {512, 12}, {1024, 6}}));
}

void add_sample_sort_knobs(std::vector<Knob>& knobs, const support::Case& large, const Tuning& start) {
    const std::size_t first = knobs.size();
    const detail::SampleSortTier& tier = start.sample_sort.tiers[0];
    const std::uint64_t count = std::min<std::uint64_t>(large.count, tier.limit);
    knobs.push_back(KNOB(sample_sort.tiers[0].least_buckets, count, {32, 64, 128}));
    knobs.push_back(KNOB(sample_sort.tiers[0].partition, count, {{256, 8}, {512, 2}, {512, 4}}));
    for (std::size_t i = first; i < knobs.size(); ++i)
        knobs[i].needs_sample_sort = true;
}

} // namespace

std::vector<Knob> knobs_for(const support::Case& large, Path path, const detail::Device& device,
                            const Tuning& start) {
    const std::uint64_t count = large.count;
    const bool sorts_keys = large.operation->sort_input(make_empty_workload(large)).has_value();
    if (!sorts_keys && !large.is(support::operations::records)) return {};
    if (large.is(support::operations::keys) && large.limit != no_limit) {
        return {KNOB(radix_select.tile, count, {{256, 8}, {256, 16}, {512, 16}, {1024, 8}, {1024, 16}}),
                KNOB(radix_select.groups, count, {128U, 256U, 512U, 1024U})};
    }
    if (large.is(support::operations::records)) {
        if (large.write_indices || large.element_words() > 4) return {};
        const std::vector<Shape> shapes{{256, 3}, {256, 5}, {256, 7}, {128, 11}, {256, 11}, {512, 11}};
        if (large.element_words() > 2) return {KNOB(merge_sort.wide_tile, count, shapes)};
        return {KNOB(merge_sort.tile, count, shapes)};
    }
    if (large.segments.layout != support::SegmentLayout::none)
        return {KNOB(segments.tile, count, {{256, 16}, {512, 8}, {512, 16}})};

    std::vector<Knob> knobs;
    if (path == Path::subgroup) knobs.push_back(KNOB(ranking, count, {Ranking::ballots, Ranking::atomics}));
    if (path == Path::onesweep)
        knobs.push_back(KNOB(ranking, count, {Ranking::barriers, Ranking::ballots, Ranking::atomics}));
    knobs.push_back(
        KNOB(passes.tile, count,
             {{256, 16}, {256, 22}, {256, 30}, {512, 8}, {512, 14}, {512, 22}, {1024, 7}, {1024, 11}}));
    if (path == Path::onesweep) add_onesweep_knobs(knobs, count, device);
    if (start.passes.small_limit != 0) {
        knobs.push_back(KNOB(passes.small_tile, std::min<std::uint64_t>(count, start.passes.small_limit),
                             {{256, 8}, {256, 16}, {512, 8}}));
    }
    knobs.push_back(KNOB(single_tile.shape, 4096, {{256, 8}, {256, 16}, {512, 8}, {1024, 4}}));
    // Each larger limit is tried at its own size, where it alone changes the algorithm.
    for (std::uint32_t limit = 2 * start.multiway_merge.limit;
         limit <= std::min<std::uint64_t>(count, 1 << 18); limit *= 2)
        knobs.push_back(KNOB(multiway_merge.limit, limit, {limit}));
    if (count > start.sample_sort.above) add_sample_sort_knobs(knobs, large, start);
    return knobs;
}

} // namespace glsort::tool
