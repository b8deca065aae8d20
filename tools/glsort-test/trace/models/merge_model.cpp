#include "trace/models/merge_model.hpp"

#include "common/cases/parallel.hpp"
#include "common/cases/reference.hpp"

namespace glsort::tool {

using support::Words;

MergeModel::MergeModel(const support::Workload& work, StageLog& log)
    : records_(work.at(support::roles::records)), less_(record_less(work)), log_(log),
      order_(support::positions_up_to(work.spec.live_count())) {}

void MergeModel::check_items(const Snapshot& snapshot) {
    if (define_of(snapshot.step, "BY_INDEX") != 0)
        return log_.check({"indices"}, order_, snapshot.read("target", order_.size()));
    Words records = support::apply_order(records_.before, records_.element_words, order_);
    records.resize(order_.size() * records_.element_words);
    log_.check({"records", Keep::digests, records_.element_words}, records,
               snapshot.read("target", records.size()));
}

void MergeModel::check_tiles(const Snapshot& snapshot) {
    support::parallel_for(order_.size(), parameter_of(snapshot.step, "tile_size"),
                          [&](std::uint64_t begin, std::uint64_t end) {
                              std::stable_sort(order_.data() + begin, order_.data() + end, less_);
                          });
    log_.open({"tile sort", -1, 0, 0, parameter_of(snapshot.step, "tile_size")});
    check_items(snapshot);
}

void MergeModel::check_partition(const Snapshot& snapshot) {
    const std::uint64_t tile = parameter_of(snapshot.step, "tile_size");
    const std::uint64_t run = tile << snapshot.step.pass;
    // For each tile of the output, how many records of the left run lie before its start and before its end.
    Words splits(2 * ((order_.size() + tile - 1) / tile));
    support::parallel_for(order_.size(), 2 * run, [&](std::uint64_t begin, std::uint64_t end) {
        const std::uint64_t middle = std::min(begin + run, end);
        std::inplace_merge(order_.data() + begin, order_.data() + middle, order_.data() + end, less_);
        std::uint32_t from_left = 0;
        for (std::uint64_t first = begin; first < end; first += tile) {
            splits[first / tile * 2] = from_left;
            for (std::uint64_t i = first; i < std::min(first + tile, end); ++i)
                from_left += order_[i] < middle ? 1U : 0U;
            splits[first / tile * 2 + 1] = from_left;
        }
    });
    log_.open({"partition", snapshot.step.pass, 0, 0, parameter_of(snapshot.step, "tile_size")});
    log_.check({"splits", Keep::digests, 2}, splits, snapshot.read("splits", splits.size()));
}

void MergeModel::check_merge(const Snapshot& snapshot) {
    log_.open({"merge", snapshot.step.pass, 0, 0, parameter_of(snapshot.step, "tile_size")});
    check_items(snapshot);
}

} // namespace glsort::tool
