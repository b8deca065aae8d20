#include "cub_peer.hpp"

#include "common/cases/operations/depth.hpp"
#include "common/cases/operations/records.hpp"
#include "common/gl/context.hpp"
#include "cub_sorts.hpp"
#include "primitive_jobs.hpp"
#include "timing/stopwatch.hpp"

#include <algorithm>
#include <numeric>

namespace glsort::cub_bench {
namespace {

using support::Role;
namespace roles = support::roles;

/// CUB takes -0 for equal to +0, so its order is another.
bool has_both_zeros(const Words& keys) {
    const auto has = [&keys](std::uint32_t bits) {
        return std::find(keys.begin(), keys.end(), bits) != keys.end();
    };
    return has(0x80000000U) && has(0);
}

bool is_plain(const support::DepthOptions& depth) {
    const bool culls_alike = depth.culling == Culling::none || depth.culling == Culling::frustum;
    return culls_alike && depth.cull_margin == 0 && depth.metric == DepthMetric::view_depth &&
           depth.order == DepthOrder::back_to_front &&
           (depth.key_bits == 32 || (depth.key_bits <= 16 && depth.key_steps == KeySteps::even)) &&
           !depth.index_list && depth.forward == Forward::negative_z && depth.objects == 0 &&
           depth.instances == 0 && !depth.radii && depth.corners() == 1 && depth.index_bits() == 32 &&
           depth.position_format == PositionFormat::f32;
}

std::optional<Algorithm> algorithm_for(const support::Workload& work) {
    const support::Case& c = work.spec;
    const bool pairs = c.value_words() == 1;
    if (c.count == 0 || c.cap || c.order != Order::ascending || c.value_words() > 1) return std::nullopt;
    if (c.is(support::operations::scan)) return Algorithm::scan;
    if (c.limit != no_limit) {
        const bool matches = c.is(support::operations::keys) && c.key_type == KeyType::u32 &&
                             c.end_bit >= 32 && c.begin_bit == 0;
        return matches && !pairs && c.limit != 0 ? std::optional(Algorithm::least_keys_u32) : std::nullopt;
    }
    if (c.segment_ends || (c.outputs != support::Outputs::none && c.outputs != support::Outputs::both))
        return std::nullopt;
    if (c.is(support::operations::records) &&
        c.own<support::RecordOptions>().type == support::RecordType::ivec2 && !pairs)
        return Algorithm::merge_ivec2;
    if (c.is(support::operations::depth))
        return is_plain(c.own<support::DepthOptions>()) ? std::optional(Algorithm::pairs_f32) : std::nullopt;
    if (!c.is(support::operations::keys)) return std::nullopt;
    if (c.segments.layout != support::SegmentLayout::none) {
        const bool whole_keys = c.begin_bit == 0 && c.end_bit >= 32;
        const bool matches = c.segments.layout == support::SegmentLayout::fixed && c.key_type == KeyType::u32;
        const bool sorts_all = c.limit == no_limit && !c.gpu_segment_count;
        return matches && pairs && whole_keys && sorts_all ? std::optional(Algorithm::segmented_pairs_u32)
                                                           : std::nullopt;
    }
    // Results are compared as whole words.
    if (c.key_type == KeyType::u16 && c.count % 2 == 0)
        return pairs ? Algorithm::pairs_u16 : Algorithm::keys_u16;
    if (c.key_type == KeyType::u32) return pairs ? Algorithm::pairs_u32 : Algorithm::keys_u32;
    if (c.key_type == KeyType::u64) return pairs ? Algorithm::pairs_u64 : Algorithm::keys_u64;
    if (c.key_type != KeyType::f32 || has_both_zeros(work.at(roles::keys).before)) return std::nullopt;
    return pairs ? Algorithm::pairs_f32 : Algorithm::keys_f32;
}

Job depth_job(const support::Workload& work) {
    const auto& options = work.spec.own<support::DepthOptions>();
    View view{};
    std::copy(work.camera.model_view.begin(), work.camera.model_view.end(), std::begin(view.model_view));
    std::copy(work.camera.projection.begin(), work.camera.projection.end(), std::begin(view.projection));
    view.culls = options.culling != Culling::none;
    view.stride = static_cast<int>(options.stride / 4);
    view.key_bits = static_cast<int>(options.key_bits);
    view.min_depth = work.camera.min_depth;
    view.max_depth = work.camera.max_depth;
    view.visible = static_cast<int>(work.at(roles::visible_count).expected().front());
    Job job;
    job.view = view;
    job.count = static_cast<int>(work.spec.count);
    job.keys = &work.at(roles::positions).before;
    job.sorted_values = &work.at(roles::indices).expected();
    return job;
}

/// CUB cannot write indices, so it is given them ready.
Job key_job(const support::Workload& work, Algorithm algorithm, const Words& indices) {
    static const Words none;
    const support::Case& c = work.spec;
    const auto first_of = [&work](std::initializer_list<Role> roles) -> const support::Array* {
        const auto* found =
            std::find_if(roles.begin(), roles.end(), [&](Role role) { return work.find(role) != nullptr; });
        return found != roles.end() ? work.find(*found) : nullptr;
    };
    const support::Array* values = work.find(roles::values);
    const support::Array* sorted_values = first_of({roles::values_out, roles::values});
    const support::Array* offsets = work.find(roles::segment_offsets);
    Job job;
    job.algorithm = algorithm;
    job.count = static_cast<int>(c.count);
    job.begin_bit = static_cast<int>(c.begin_bit);
    job.end_bit = static_cast<int>(std::min(c.end_bit, support::key_bits(c.key_type)));
    job.keys = &first_of({roles::keys, roles::records, roles::input})->before;
    job.sorted_keys =
        &first_of({roles::keys_out, roles::keys, roles::records, roles::output, roles::input})->expected();
    job.values = values == nullptr || c.write_indices ? &indices : &values->before;
    job.sorted_values = sorted_values != nullptr ? &sorted_values->expected() : &none;
    job.offsets = offsets != nullptr ? &offsets->before : &none;
    return job;
}

/// Whether comparing whole keys gives the radix sort's order. Above 2^20 the merge sort is never the faster
/// one.
bool suits_merge_sort(const Job& job) {
    if (job.count > 1 << 20 || job.begin_bit != 0) return false;
    if (job.view) return true;
    const Words& words = *job.keys;
    const auto all_below = [&](std::size_t key_words, std::uint32_t mask, std::uint64_t limit) {
        for (std::size_t high = key_words - 1; high < words.size(); high += key_words) {
            if ((words[high] & mask) >= limit) return false;
        }
        return true;
    };
    constexpr std::uint32_t least_nan = 0x7F800001;
    switch (job.algorithm) {
    case Algorithm::keys_u32:
    case Algorithm::pairs_u32: return all_below(1, UINT32_MAX, std::uint64_t{1} << job.end_bit);
    case Algorithm::keys_u64:
    case Algorithm::pairs_u64:
        return job.end_bit >= 32 && all_below(2, UINT32_MAX, std::uint64_t{1} << (job.end_bit - 32));
    case Algorithm::keys_f32:
    case Algorithm::pairs_f32: return job.end_bit == 32 && all_below(1, INT32_MAX, least_nan);
    default: return false;
    }
}

} // namespace

std::string CubPeer::name() const {
    return "CUB " + cub_version();
}

void CubPeer::use_device(const std::string& renderer) {
    const std::vector<std::string> names = cuda_devices();
    const auto same = std::find_if(names.begin(), names.end(),
                                   [&](const std::string& name) { return renderer.rfind(name, 0) == 0; });
    if (same == names.end()) throw support::NoDeviceError("CUDA has no device like " + renderer);
    use_cuda_device(static_cast<int>(same - names.begin()));
}

tool::Samples CubPeer::time(const tool::Frames& frames, std::uint32_t runs) {
    if (const std::optional<PrimitiveJob> job = primitive_job(frames.front()))
        return time_primitive(*job, runs);
    const support::Case& c = frames.front().spec;
    Words indices(c.write_indices ? c.count : 0);
    std::iota(indices.begin(), indices.end(), 0U);
    std::vector<Job> jobs;
    for (const support::Workload& work : frames) {
        const std::optional<Algorithm> algorithm = algorithm_for(work);
        if (!algorithm) return {};
        jobs.push_back(c.is(support::operations::depth) ? depth_job(work)
                                                        : key_job(work, *algorithm, indices));
    }
    std::vector<std::size_t> turns(runs);
    // The same frames as the stopwatch times, after its two runs to warm up.
    for (std::size_t run = 0; run < runs; ++run)
        turns[run] = tool::frame_of_run(run + 2, frames.size());
    tool::Samples radix = time_jobs(jobs, turns);
    if (!std::all_of(jobs.begin(), jobs.end(), suits_merge_sort)) return radix;
    for (Job& job : jobs)
        job.merges = true;
    const tool::Samples merge = time_jobs(jobs, turns);
    return tool::spread_of(merge).median < tool::spread_of(radix).median ? merge : radix;
}

} // namespace glsort::cub_bench
