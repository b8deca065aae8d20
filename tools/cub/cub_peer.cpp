#include "cub_peer.hpp"

#include "cub_sorts.hpp"
#include "support/gl/context.hpp"

#include <algorithm>
#include <numeric>

namespace glsort::cub_bench {
namespace {

using support::Role;

/// CUB takes -0 for equal to +0, so its order is another.
bool has_both_zeros(const Words& keys) {
    const auto has = [&keys](std::uint32_t bits) {
        return std::find(keys.begin(), keys.end(), bits) != keys.end();
    };
    return has(0x80000000U) && has(0);
}

std::optional<Algorithm> algorithm_for(const support::Workload& work) {
    const support::Case& c = work.spec;
    const bool pairs = c.value_words() == 1;
    if (c.count == 0 || c.cap || c.order != Order::ascending || c.value_words() > 1) return std::nullopt;
    if (c.kind == support::Kind::records && c.record_type == support::RecordType::ivec2 && !pairs)
        return Algorithm::merge_ivec2;
    if (c.kind != support::Kind::keys) return std::nullopt;
    if (c.segments.layout != support::SegmentLayout::none) {
        const bool whole_keys = c.begin_bit == 0 && c.end_bit >= 32;
        const bool matches = c.segments.layout == support::SegmentLayout::fixed && c.key_type == KeyType::u32;
        return matches && pairs && whole_keys ? std::optional(Algorithm::segmented_pairs_u32) : std::nullopt;
    }
    if (c.key_type == KeyType::u32) return pairs ? Algorithm::pairs_u32 : Algorithm::keys_u32;
    if (c.key_type == KeyType::u64 && !pairs) return Algorithm::keys_u64;
    if (c.key_type != KeyType::f32 || has_both_zeros(work.arrays.front().before)) return std::nullopt;
    return pairs ? Algorithm::pairs_f32 : Algorithm::keys_f32;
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

tool::Samples CubPeer::time(const support::Workload& work, std::uint32_t runs) {
    const std::optional<Algorithm> algorithm = algorithm_for(work);
    if (!algorithm) return {};
    const support::Case& c = work.spec;
    const support::Array& keys = work.arrays.front();
    const support::Array* values = work.find(Role::values);
    const support::Array* offsets = work.find(Role::segment_offsets);
    // CUB cannot write indices, so it is given them ready.
    Words indices(c.write_indices ? c.count : 0);
    std::iota(indices.begin(), indices.end(), 0U);
    const Words none;

    Job job;
    job.algorithm = *algorithm;
    job.count = static_cast<int>(c.count);
    job.begin_bit = static_cast<int>(c.begin_bit);
    job.end_bit = static_cast<int>(std::min(c.end_bit, 32 * keys.element_words));
    job.keys = &keys.before;
    job.sorted_keys = &keys.expected();
    job.values = values == nullptr || c.write_indices ? &indices : &values->before;
    job.sorted_values = values != nullptr ? &values->expected() : &none;
    job.offsets = offsets != nullptr ? &offsets->before : &none;
    return time_job(job, runs);
}

} // namespace glsort::cub_bench
