#include "trace/models/runs_model.hpp"

#include "common/cases/operations/runs.hpp"
#include "trace/dump.hpp"

namespace glsort::tool {

void check_marked_runs(const support::Workload& work, const Snapshot& snapshot, StageLog& log) {
    const std::uint32_t span = parameter_of(snapshot.step, "span");
    const std::uint32_t mask_bits = snapshot.step.kernel.shape.items;
    support::Words masks(detail::divide_up(work.spec.live_count(), mask_bits));
    support::Words sums(detail::divide_up(work.spec.capacity(), span));
    for (const std::uint32_t head : heads_of(work)) {
        masks[head / mask_bits] |= 1U << head % mask_bits;
        ++sums[head / span];
    }
    log.open({"mark runs", -1, 0, 0, span});
    log.check({"masks"}, masks, snapshot.read("masks", masks.size()));
    log.check({"sums"}, sums, snapshot.read("sums", sums.size()));
}

void check_written_runs(const support::Workload& work, const Snapshot& snapshot, StageLog& log) {
    log.open({"write runs"});
    for (const char* name : {"run_count", "offsets", "keys_out"}) {
        if (const support::Array* array = work.find({name}))
            log.check(kind_of(*array, work.spec), array->expected(),
                      snapshot.read(name, array->before.size()));
    }
}

} // namespace glsort::tool
