// Nothing is known of a user's comparator, so these trials run the same kernels with the library's own.
#include "ops/records.hpp"

#include "ops/trials/trial.hpp"

namespace glsort::detail {

std::vector<Trial> RecordKind::trials(const Platform& platform, const Variant& /*variant*/) const {
    static constexpr std::array<std::uint32_t, 4> mask{0x00FF0F00};
    constexpr std::uint32_t flip = 0x000F0F0F;
    MergeJob job;
    job.record_words = record_words;
    job.by_index = record_words > widest_moved_record;
    const std::uint32_t tile = merge_tile(platform, job);
    const std::uint32_t cap = has_merges ? 2 * tile + 77 : tile - 3;

    RecordSortDesc desc;
    desc.records = desc.buffers[0] = future_buffer;
    desc.count = cap;
    desc.parameters = mask.data();
    desc.parameters_size = sizeof mask;
    if (writes_indices) desc.indices = future_buffer;
    if (has_gpu_count) desc.count_buffer = future_buffer;
    const auto sort = std::make_shared<RecordSort>(*describe(desc, trial_comparator_facts(record_words)));
    sort->operands[sort->buffers[0]].bytes = word_bytes;

    const Words records = random_words(std::size_t{cap} * record_words, UINT32_MAX);
    Words keys(cap);
    for (std::size_t i = 0; i < cap; ++i)
        keys[i] = (records[(i + 1) * record_words - 1] ^ flip) & mask[0];
    const Words order = stable_order(keys, 1, {0, has_gpu_count ? count_below(cap) : cap});
    return {{sort,
             {{sort->records, records, writes_indices ? records : in_order(records, record_words, order)},
              {sort->indices, Words(cap), order},
              {sort->buffers[0], {flip}, {}},
              {OperandId::count_buffer, {count_below(cap)}, {}}}}};
}

} // namespace glsort::detail
