#include "invented.hpp"

#include "support/planned_case.hpp"

#include <set>

namespace glsort::test {
namespace {

using detail::Device;
using detail::SubgroupApi;
using detail::Vendor;

/// Rows that differ only in their input, their order or the sign of their keys have the same plans.
support::Case planned_part(support::Case c) {
    for (const KeyType type : {KeyType::u8, KeyType::u16, KeyType::u32, KeyType::u64}) {
        if (!support::is_float(c.key_type) && support::key_bits(c.key_type) == support::key_bits(type))
            c.key_type = type;
    }
    const support::Case plain;
    c.distribution = plain.distribution;
    c.order = plain.order;
    c.ties = plain.ties;
    c.jitter = plain.jitter;
    return c;
}

std::vector<SortKind> list_sort_kinds() {
    std::vector<SortKind> kinds;
    std::set<std::string> names;
    for (const support::Case& c : support::catalogue()) {
        const std::string name = defining_options(planned_part(c));
        if (!names.insert(name).second) continue;
        const PlannedCase planned(c);
        const support::Footprint footprint = footprint_of(c);
        kinds.push_back({name,
                         [planned](std::uint64_t count, std::uint64_t offset) {
                             return planned.operation(count, offset);
                         },
                         footprint.element_bytes, footprint.stand_in_bytes,
                         segment_count_of(planned.workload()),
                         footprint.safe_count == support::Footprint::any_count});
    }
    return kinds;
}

} // namespace

std::vector<NamedPlatform> invented_platforms() {
    const std::vector<std::pair<std::string, Device>> devices{
        {"minimum", {}},
        {"phone", {Vendor::other, 1U << 27, 256, 65535, 128, 16384}},
        {"intel", {Vendor::intel, 1U << 27, 64, 65535, 1024, 65536, 0, SubgroupApi::khr, false, 16}},
        {"amd", {Vendor::amd, UINT32_MAX - 3, 4, INT32_MAX, 1024, 32768, 0, SubgroupApi::arb, false, 64}},
        {"rdna", {Vendor::amd, UINT32_MAX - 3, 4, INT32_MAX, 1024, 65536, 0, SubgroupApi::arb, false, 32}},
        {"nvidia", {Vendor::nvidia, INT32_MAX, 16, INT32_MAX, 1024, 49152, 132, SubgroupApi::khr, true, 32}},
        {"one core", {Vendor::nvidia, INT32_MAX, 16, INT32_MAX, 1024, 49152, 1, SubgroupApi::khr, true, 32}},
        {"software", {Vendor::software, 1U << 27, 16, 65535, 1024, 32768, 0, SubgroupApi::arb, false, 4}},
        {"unknown", {Vendor::other, 1U << 30, 256, 65535, 1024, 32768, 0, SubgroupApi::khr, true, 32}},
        {"few groups", {Vendor::other, 1U << 27, 256, 4, 256, 32768, 0, SubgroupApi::khr, true, 8}},
        {"small bindings", {Vendor::other, 100'000, 256, 65535, 256, 32768, 0, SubgroupApi::khr, true, 8}},
    };
    std::vector<NamedPlatform> platforms;
    for (const auto& [name, device] : devices) {
        for (const Path path : explicit_paths) {
            if (path != Path::portable && device.subgroup_api == SubgroupApi::none) continue;
            platforms.push_back({name + ", " + to_string(path), {device, path}});
        }
    }
    return platforms;
}

const std::vector<SortKind>& sort_kinds() {
    static const std::vector<SortKind> kinds = list_sort_kinds();
    return kinds;
}

std::vector<std::uint64_t> counts_to_try(const detail::Platform& platform, const SortKind& kind,
                                         std::uint64_t offset, std::uint64_t limit) {
    const auto request = kind.request(0, offset);
    const std::uint64_t most = std::min(limit, max_count(platform, *request));
    std::vector<std::uint64_t> edges = size_boundaries(platform, *request);
    for (std::uint64_t power = 1; power < most; power *= 8) {
        edges.push_back(power);
    }
    std::set<std::uint64_t> counts{most};
    for (const std::uint64_t edge : edges) {
        if (edge < most) counts.insert({edge - 1, edge, edge + 1});
    }
    return {counts.begin(), counts.end()};
}

} // namespace glsort::test
