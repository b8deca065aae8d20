#include "ops/records.hpp"

#include "algorithms/moves.hpp"

namespace glsort::detail {

// A sort by index leaves the records as they are if it has to stop at the cap on loops.
bool sorts_by_index(const RecordSortDesc& desc, const UserFacts& comparator) {
    return is_set(desc.indices) || comparator.record_words > widest_moved_record ||
           comparator.may_reach_loop_cap;
}

Result<RecordSort> describe(const RecordSortDesc& desc, const UserFacts& comparator) {
    if (Status status = check_parameters(desc, comparator); !status) return status;
    return complete(RecordSort(desc, comparator), desc, desc.scratch);
}

RecordSort::RecordSort(const RecordSortDesc& desc, const UserFacts& comparator) {
    const bool writes_indices = is_set(desc.indices);
    job_.comparator = comparator.id;
    job_.record_words = comparator.record_words;
    job_.by_index = sorts_by_index(desc, comparator);

    records = operands.add({"records", desc.records, writes_indices ? Use::input : Use::output,
                            desc.count * comparator.record_words * word_bytes});
    if (writes_indices)
        indices = operands.add({"indices", desc.indices, Use::output, desc.count * word_bytes});
    buffers = add_user_inputs(*this, desc, comparator);
}

std::uint64_t RecordSort::binding_limit(const Device& device) const {
    return std::min(room_for(device, records, job_.record_words), room_for(device, indices));
}

MergeJob RecordSort::take_scratch(const Platform& platform, std::uint64_t elements, ScratchArena& arena,
                                  Range& gathered) const {
    arena.take_temp_storage(temp_storage_bytes(platform, job_, elements), elements);
    MergeJob job = job_;
    job.records = operands.whole(records);
    job.user_buffers = {operands.whole(buffers[0]), operands.whole(buffers[1])};
    job.target = job.by_index ? operands.whole(indices) : job.records;
    if (gathers()) {
        job.target = arena.take(elements * word_bytes);
        // The sort has finished with the alternate buffer before the records are gathered.
        gathered = arena.take_shared(elements * job.record_words * word_bytes);
    }
    job.alternate = arena.take(elements * job.item_words() * word_bytes);
    return job;
}

void RecordSort::measure_scratch(const Platform& platform, std::uint64_t elements,
                                 ScratchArena& arena) const {
    Range gathered;
    take_scratch(platform, elements, arena, gathered);
}

void RecordSort::add_steps(Builder& builder) const {
    Range gathered;
    const MergeJob job = take_scratch(builder.platform(), builder.count(), builder.scratch(), gathered);
    if (builder.count() == 0) return;
    if (operands.has(OperandId::count_buffer)) builder.take_count_on_gpu();
    add_sort(builder, job);
    if (gathers()) add_gather_in_place(builder, job.records, job.record_words, job.target, gathered);
}

Kind RecordSort::kind(const Builder& builder) const {
    const bool has_merges = builder.count() > merge_tile(builder.platform(), job_);
    return {job_.by_index, job_.item_words(), operands.has(indices), has_merges};
}

void RecordSort::add_boundaries(const Platform& platform, Counts& counts) const {
    detail::add_boundaries(platform, job_, counts);
}

} // namespace glsort::detail
