#include "plan/planner.hpp"

#include "message.hpp"
#include "plan/kinds.hpp"
#include "plan/radix.hpp"

namespace glsort::detail {
namespace {

/// std::visit without its exception, for builds that have none.
template <class Visitor>
auto visit_work(const Request& request, Visitor visitor) {
    if (const auto* keys = std::get_if<KeySort>(&request.work)) return visitor(*keys);
    if (const auto* records = std::get_if<RecordSort>(&request.work)) return visitor(*records);
    return visitor(*std::get_if<DepthSort>(&request.work));
}

Scratch scratch_of(const Planner& planner, const Request& request) {
    return visit_work(request, [&](const auto& sort) { return lay_out_scratch(planner, request, sort); });
}

std::uint64_t array_limit(const Device& device, const Request& request) {
    return std::min(absolute_max_count, visit_work(request, [&](const auto& sort) {
                        return binding_limit(device, request, sort);
                    }));
}

bool state_fits(const Planner& planner, const Request& request) {
    return scratch_of(planner, request).state.size <= planner.device.max_binding_bytes;
}

void add_radix_boundaries(const Planner& planner, const KeySort& sort, std::vector<std::uint64_t>& counts) {
    const Tuning tuning = planner.tuning(sort.format());
    const auto add_tiles = [&counts](std::uint64_t tile, std::uint64_t above, std::uint64_t up_to) {
        for (const std::uint64_t count : {tile, 2 * tile, tile * shader::scan_chunk}) {
            if (count > above && count <= up_to) counts.push_back(count);
        }
    };
    if (sort.segmented) return add_tiles(tuning.segment_tile.tile(), 0, UINT64_MAX);

    if (planner.single_dispatch) {
        counts.push_back(tuning.single.tile());
        const std::uint64_t limit = merge_limit(planner, tuning);
        for (std::uint64_t run = tuning.single.tile(); run < limit;) {
            run *= shader::merge_ways;
            counts.push_back(std::min(run, limit));
        }
    }
    add_tiles(tuning.small_tile.tile(), 0, tuning.small_limit);
    add_tiles(tuning.tile.tile(), tuning.small_limit, UINT64_MAX);
    if (tuning.small_limit != 0) counts.push_back(tuning.small_limit);
    counts.push_back(round_up(tuning.small_limit + 1, tuning.tile.tile()));
    counts.push_back(planner.device.max_binding_bytes / (sort.key.words() * word_bytes));
    counts.push_back(std::uint64_t{planner.device.max_groups} * tuning.tile.tile());
}

} // namespace

Tuning Planner::tuning(ElementFormat format) const {
    Tuning tuning = tuning_for(device, path, format);
    if (edit_tuning != nullptr && *edit_tuning) (*edit_tuning)(path, format, tuning);
    return tuning;
}

Shape Planner::merge_shape(const RecordSort& sort) const {
    // Each item more inlines the comparator, with its loads, several times more.
    if (sort.by_index()) return {256, 3};
    return sort.item_words() <= 2 ? tuning({2, false}).merge : tuning({2, false}).wide_merge;
}

std::uint64_t Planner::max_count(const Request& request) const {
    // The state is never bound in windows, so it must fit one binding too.
    Request trial = request;
    std::uint64_t fits = 0;
    for (std::uint64_t high = array_limit(device, request); fits < high;) {
        trial.count = high - (high - fits) / 2;
        if (state_fits(*this, trial)) {
            fits = trial.count;
        } else {
            high = trial.count - 1;
        }
    }
    return fits;
}

Status Planner::check_counts(const Request& request) const {
    if (const auto* sort = std::get_if<KeySort>(&request.work)) {
        const std::uint64_t max_segments = std::min(
            absolute_max_count, binding_room(device, request, Slot::segment_offsets) / word_bytes - 1);
        if (sort->segment_count > max_segments) {
            return failure(StatusCode::too_large, "segment_count is ", sort->segment_count,
                           ", but one binding holds the offsets of ", max_segments,
                           " segments on this device: sort them in several calls");
        }
    }
    if (request.count <= array_limit(device, request) && state_fits(*this, request)) return {};
    return failure(StatusCode::too_large, "count is ", request.count,
                   ", but max_count for this kind of sort is ", max_count(request),
                   " on this device: sort fewer elements in one call");
}

std::uint64_t Planner::scratch_size(const Request& request) const {
    return scratch_of(*this, request).total;
}

void Planner::plan(const Request& request, Plan& plan) const {
    const Scratch scratch = scratch_of(*this, request);
    Builder builder(*this, request, plan);
    builder.set_state(scratch.state, scratch.commands);
    visit_work(request, [&](const auto& sort) { add_steps(builder, scratch, sort); });
    builder.finish();
}

Needs Planner::needs(const Request& request) const {
    return visit_work(request, [&](const auto& sort) { return needs_of(*this, request, sort); });
}

std::vector<Kernel> Planner::kernels_of(Variant variant) const {
    const RadixKernels all = radix_kernels(tuning(variant.format), path, variant);
    switch (variant.method) {
    case Method::none: return {};
    case Method::single_tile: return {all.sort_tile};
    case Method::merged_tiles: return {all.sort_tile, all.merge_runs};
    case Method::segments:
        return {all.scatter,  all.sort_tile,  all.histogram, all.scan,
                all.classify, all.sort_short, launch_kernel};
    default: break;
    }
    if (has_finish(tuning(variant.format), variant.method)) return {all.scatter, all.histogram, all.finish};
    if (path == Path::onesweep) return {all.scatter, all.histogram};
    return {all.scatter, all.histogram, all.scan};
}

std::vector<std::uint64_t> Planner::size_boundaries(const Request& request) const {
    std::vector<std::uint64_t> counts;
    if (const auto* records = std::get_if<RecordSort>(&request.work)) {
        const std::uint64_t tile = merge_shape(*records).tile();
        counts = {tile, 2 * tile, 4 * tile, (partition_group_size - 1) * tile};
    } else if (const auto* keys = std::get_if<KeySort>(&request.work)) {
        add_radix_boundaries(*this, *keys, counts);
    }
    std::sort(counts.begin(), counts.end());
    counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
    counts.erase(std::lower_bound(counts.begin(), counts.end(), max_count(request)), counts.end());
    return counts;
}

} // namespace glsort::detail
