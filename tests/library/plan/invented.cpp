#include "invented.hpp"

#include "ops/computed.hpp"
#include "ops/depth.hpp"
#include "ops/gather.hpp"
#include "ops/keys.hpp"
#include "ops/ranges.hpp"
#include "ops/records.hpp"
#include "ops/scan.hpp"

#include <set>

namespace glsort::test {
namespace {

using detail::Device;
using detail::SubgroupApi;
using detail::Vendor;

template <class Kind>
std::shared_ptr<detail::Operation> checked(const Result<Kind>& request) {
    if (!request) FAIL(request.message());
    return std::make_shared<Kind>(*request);
}

BufferRef at(std::uint64_t offset) {
    return {future_buffer.buffer, offset};
}

struct KeyOptions {
    KeyType type;
    std::uint32_t value_size;
    bool counted = false;
    bool write_indices = false;
    std::uint64_t segment_count = 0;
    std::uint32_t end_bit = all_bits;
};

SortKind key_kind(const std::string& name, const KeyOptions& options) {
    const auto request = [options](std::uint64_t count, std::uint64_t offset) {
        SortDesc desc;
        desc.keys = desc.scratch = at(offset);
        desc.count = count;
        desc.key_type = options.type;
        desc.end_bit = options.end_bit;
        desc.write_indices = options.write_indices;
        desc.segment_count = options.segment_count;
        if (options.value_size != 0) {
            desc.values = at(offset);
            desc.value_size = options.value_size;
        }
        if (options.counted) desc.count_buffer = at(offset);
        if (options.segment_count != 0) desc.segment_offsets = at(offset);
        return checked(detail::describe(desc));
    };
    const bool wide = options.value_size > 4;
    return {name,
            request,
            (options.type == KeyType::u32 ? 4U : 8U) + options.value_size,
            wide ? 8U : 0U,
            options.segment_count,
            !wide && options.segment_count == 0};
}

SortKind output_kind(const std::string& name, KeyType type, std::uint64_t limit,
                     std::uint64_t segment_count) {
    const auto request = [=](std::uint64_t count, std::uint64_t offset) {
        SortDesc desc;
        desc.keys = desc.values = desc.keys_out = desc.values_out = desc.scratch = at(offset);
        desc.count = count;
        desc.key_type = type;
        desc.limit = limit;
        desc.segment_count = segment_count;
        if (segment_count != 0) desc.segment_offsets = desc.segment_ends = at(offset);
        return checked(detail::describe(desc));
    };
    const bool is_plain = limit == no_limit && segment_count == 0;
    return {name, request, 8, is_plain && type == KeyType::u32 ? 0U : 8U, segment_count, is_plain};
}

SortKind record_kind(const std::string& name, std::uint32_t size, bool as_indices) {
    const auto request = [=](std::uint64_t count, std::uint64_t offset) {
        RecordSortDesc desc;
        desc.records = desc.count_buffer = desc.scratch = at(offset);
        desc.count = count;
        if (as_indices) desc.indices = at(offset);
        detail::UserFacts comparator;
        comparator.id = 1;
        comparator.record_words = size / 4;
        return checked(detail::describe(desc, comparator));
    };
    return {name, request, size, as_indices || size > 16 ? 8U : 0U};
}

SortKind depth_kind(const std::string& name, Culling culling, std::uint32_t stride,
                    bool has_everything = false) {
    const auto request = [=](std::uint64_t count, std::uint64_t offset) {
        DepthSortDesc desc;
        if (has_everything) {
            desc.input_indices = desc.transforms = desc.transform_indices = desc.radii = at(offset);
            desc.primitive = Primitive::triangles;
            desc.index_type = IndexType::u16;
            desc.position_format = PositionFormat::f16;
            desc.key_steps = KeySteps::relative;
            desc.limit = 1 << 20;
        }
        desc.positions = desc.indices = desc.visible_count = desc.scratch = at(offset);
        desc.count = count;
        desc.position_stride = stride;
        desc.culling = culling;
        return checked(detail::describe(desc));
    };
    // A depth for the key, and an index for the payload.
    return {name, request, 8, 8};
}

std::shared_ptr<detail::Operation> computed(std::uint64_t count, std::uint64_t offset) {
    ComputedSortDesc desc;
    desc.indices = desc.keys_out = desc.count_buffer = desc.scratch = at(offset);
    desc.count = count;
    desc.limit = 5'000;
    return checked(detail::describe(desc, {100, 0, KeyType::u64}));
}

std::shared_ptr<detail::Operation> ranges(std::uint64_t count, std::uint64_t offset) {
    return checked(
        detail::describe(RangesDesc{at(offset), KeyType::u16, 0, all_bits, count, {}, at(offset), 10'000}));
}

std::shared_ptr<detail::Operation> gather(std::uint64_t count, std::uint64_t offset) {
    const std::array arrays{GatherArray{at(offset), at(offset), 4}, GatherArray{at(offset), at(offset), 256}};
    return checked(detail::describe(GatherDesc{at(offset), count, at(offset), arrays.data(), arrays.size()}));
}

std::shared_ptr<detail::Operation> scan(std::uint64_t count, std::uint64_t offset) {
    return checked(detail::describe(ScanDesc{at(offset), at(offset), at(offset), count, {}, at(offset)}));
}

} // namespace

std::vector<NamedPlatform> invented_platforms() {
    const std::vector<std::pair<std::string, Device>> devices{
        {"minimum", {}},
        {"intel", {Vendor::intel, 1U << 27, 64, 65535, 1024, 65536, 0, SubgroupApi::khr, false, 16}},
        {"amd", {Vendor::amd, UINT32_MAX - 3, 4, INT32_MAX, 1024, 32768, 0, SubgroupApi::arb, false, 64}},
        {"nvidia", {Vendor::nvidia, INT32_MAX, 16, INT32_MAX, 1024, 49152, 132, SubgroupApi::khr, true, 32}},
        {"software", {Vendor::software, 1U << 27, 16, 65535, 1024, 32768, 0, SubgroupApi::arb, false, 4}},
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
    static const std::vector<SortKind> kinds{
        key_kind("keys", {KeyType::u32, 0}),
        key_kind("pairs", {KeyType::u32, 4}),
        key_kind("64-bit pairs, counted on the GPU", {KeyType::f64, 4, true}),
        key_kind("indices, in three passes", {KeyType::u32, 4, false, true, 0, 24}),
        key_kind("indices, in no pass", {KeyType::u32, 4, true, true, 0, 0}),
        key_kind("8-byte payloads", {KeyType::u64, 8}),
        key_kind("256-byte payloads", {KeyType::u32, 256, true}),
        key_kind("one segment", {KeyType::u32, 0, false, false, 1}),
        key_kind("many segments", {KeyType::u32, 0, false, false, 20'000}),
        key_kind("segments with wide keys and payloads", {KeyType::u64, 12, true, false, 100}),
        record_kind("4-byte records", 4, false),
        record_kind("16-byte records", 16, false),
        record_kind("256-byte records", 256, false),
        record_kind("records as indices", 8, true),
        depth_kind("depths", Culling::none, 12),
        depth_kind("culled depths", Culling::frustum, 32),
        depth_kind("splats", Culling::frustum, 244),
        depth_kind("triangles with every option", Culling::sides, 6, true),
        output_kind("separate outputs", KeyType::u32, no_limit, 0),
        output_kind("8-bit keys", KeyType::i8, no_limit, 0),
        output_kind("16-bit keys in segments with ends", KeyType::f16, no_limit, 100),
        output_kind("the first few", KeyType::f32, 64, 0),
        output_kind("the first few 16-bit keys", KeyType::u16, 4096, 0),
        output_kind("the first many", KeyType::u32, 100'000, 0),
        {"a key function", computed, 12, 12},
        {"ranges", ranges},
        {"gather", gather},
        {"scan", scan, 1, 0, 0, true},
    };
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
