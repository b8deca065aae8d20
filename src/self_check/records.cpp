// Nothing is known of a user's comparator, so this trial runs the same kernels with the library's own.
#include "ops/records.hpp"

#include "self_check/trial.hpp"
#include "self_check/user_code.hpp"

namespace glsort::detail {

Trial trial_of(RecordSortDesc desc, const TrialSetup& setup) {
    static constexpr std::array<std::uint32_t, 4> mask{0x00FF0F00};
    constexpr std::uint32_t flip = 0x000F0F0F;
    MergeJob job;
    job.by_index = sorts_by_index(desc, setup.check.user_code);
    // All sorts by index have the same kernels.
    const std::uint32_t words = job.record_words =
        job.by_index ? widest_moved_record + 1 : setup.check.user_code.record_words;
    const std::uint32_t tile = merge_tile(setup.platform, job);
    const std::uint32_t cap = desc.count > tile ? 2 * tile + 77 : tile - 3;
    desc.count = cap;
    desc.buffers = {future_buffer};
    desc.parameters = mask.data();
    desc.parameters_size = sizeof mask;
    const auto sort = std::make_shared<RecordSort>(*describe(desc, trial_comparator_facts(words)));

    const Words records = random_words(std::size_t{cap} * words, UINT32_MAX);
    Words keys(cap);
    for (std::size_t i = 0; i < cap; ++i)
        keys[i] = (records[(i + 1) * words - 1] ^ flip) & mask[0];
    const Words order = stable_order(keys, 1, {0, live_count(desc)});
    return {sort,
            {{sort->records, records, is_set(desc.indices) ? records : in_order(records, words, order)},
             {sort->indices, Words(cap), order},
             {sort->buffers[0], {flip}, {}}}};
}

} // namespace glsort::detail
