// The trials of ranges, gather and scan, which have no algorithm.
#include "ops/gather.hpp"
#include "ops/ranges.hpp"
#include "ops/scan.hpp"
#include "ops/trials/trial.hpp"

#include <numeric>

namespace glsort::detail {

std::vector<Trial> RangesKind::trials(const Platform& /*platform*/, const Variant& /*variant*/) const {
    constexpr std::uint32_t cap = 700;
    constexpr std::uint32_t repeats = 3;
    RangesDesc desc;
    desc.keys = desc.offsets = future_buffer;
    desc.key_type = static_cast<KeyType>(key_type);
    desc.end_bit = 8;
    desc.count = cap;
    desc.range_count = 300;
    if (has_gpu_count) desc.count_buffer = future_buffer;
    const auto ranges = std::make_shared<FindRanges>(*describe(desc));

    const std::uint32_t bits = traits_of(desc.key_type).bits;
    Words keys;
    for (std::uint32_t position = 0; position < cap; ++position)
        keys.insert(keys.end(), KeyOrder{desc.key_type}.words(), position / repeats);
    Words offsets = positions_below(narrow(desc.range_count + 1));
    for (std::uint32_t& offset : offsets)
        offset = std::min(offset * repeats, has_gpu_count ? count_below(cap) : cap);
    return {{ranges,
             {{ranges->keys, packed(keys, std::min(bits, 32U)), {}},
              {ranges->offsets, Words(offsets.size(), UINT32_MAX), offsets},
              {OperandId::count_buffer, {count_below(cap)}, {}}}}};
}

std::vector<Trial> GatherKind::trials(const Platform& /*platform*/, const Variant& /*variant*/) const {
    constexpr std::uint32_t cap = 1024;
    constexpr std::uint32_t words = 3;
    const GatherArray array{future_buffer, future_buffer, words * word_bytes};
    const auto gather = std::make_shared<Gather>(
        *describe(GatherDesc{future_buffer, cap, has_gpu_count ? future_buffer : BufferRef{}, &array, 1}));

    const Words indices = random_words(cap, cap - 1);
    const Words source = random_words(std::size_t{cap} * words, UINT32_MAX);
    Words target = in_order(source, words, indices);
    if (has_gpu_count) std::fill_n(target.rbegin(), (cap - count_below(cap)) * words, 0U);
    Trial trial{gather,
                {{gather->indices, indices, {}},
                 {gather->arrays[0].source, source, {}},
                 {gather->arrays[0].target, Words(target.size()), target},
                 {OperandId::count_buffer, {count_below(cap)}, {}}}};
    size_open_inputs(gather->operands, trial);
    return {trial};
}

std::vector<Trial> ScanKind::trials(const Platform& platform, const Variant& /*variant*/) const {
    const std::uint32_t cap = 2 * Scan::tile_size(platform) + 77;
    ScanDesc desc;
    desc.input = future_buffer;
    desc.count = cap;
    if (has_output) desc.output = future_buffer;
    if (has_total) desc.total = future_buffer;
    if (has_gpu_count) desc.count_buffer = future_buffer;
    const auto scan = std::make_shared<Scan>(*describe(desc));

    const Words input = random_words(cap, UINT32_MAX);
    Words sums(1 + (has_gpu_count ? count_below(cap) : cap));
    std::partial_sum(input.data(), input.data() + sums.size() - 1, sums.begin() + 1);
    const std::uint32_t total = sums.back();
    sums.pop_back();
    return {{scan,
             {{scan->input, input, has_output ? input : sums},
              {scan->output, Words(cap), sums},
              {scan->total, {~total}, {total}},
              {OperandId::count_buffer, {count_below(cap)}, {}}}}};
}

} // namespace glsort::detail
