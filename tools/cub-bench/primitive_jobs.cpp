#include "primitive_jobs.hpp"

#include "common/cases/operations/reduce.hpp"
#include "common/cases/operations/runs.hpp"
#include "common/cases/reference.hpp"

namespace glsort::cub_bench {
namespace {

namespace roles = support::roles;

std::optional<PrimitiveJob> sum_job(const support::Workload& work) {
    const auto& options = work.spec.own<support::ReduceOptions>();
    if (options.op != Reduction::sum || options.stride_words() != 1 || options.index_list ||
        work.spec.gpu_segment_count)
        return std::nullopt;
    PrimitiveJob job;
    job.input = work.at(roles::input).before;
    job.results = work.at(roles::output).expected();
    if (const support::Array* offsets = work.find(roles::segment_offsets)) {
        job.call = Call::segmented_sum;
        job.table = offsets->before;
    }
    return job;
}

/// CUB writes the runs' lengths where glsort writes their offsets.
std::optional<PrimitiveJob> runs_job(const support::Workload& work) {
    if (!work.has(roles::keys_out) || work.spec.begin_bit != 0 || work.spec.end_bit < 32) return std::nullopt;
    const Words& offsets = work.at(roles::offsets).expected();
    PrimitiveJob job;
    job.call = Call::encode_runs;
    job.input = work.at(roles::keys).before;
    job.results = support::pick(job.input, 1, heads_of(work));
    for (std::size_t run = 0; run < job.results.size(); ++run)
        job.run_lengths.push_back(offsets[run + 1] - offsets[run]);
    return job;
}

/// `--function stored` keeps an element by its group's level. CUB selects those groups and not their
/// positions, which moves as many bytes and lets it load them in its own way.
std::optional<PrimitiveJob> selection_job(const support::Workload& work) {
    const support::Case& c = work.spec;
    if (c.begin_bit != c.end_bit || c.limit != no_limit || work.has(roles::keys_out) ||
        !work.has(roles::buffers[3]))
        return std::nullopt;
    PrimitiveJob job;
    job.call = Call::select;
    job.input = work.at(roles::buffers[1]).before;
    job.table = work.at(roles::buffers[2]).before;
    job.least_entry = work.parameters[0] - work.at(roles::buffers[3]).before[0];
    const std::uint32_t kept = work.at(roles::visible_count).expected().front();
    job.results = support::pick(job.input, 1, support::first_words(work.at(roles::indices).expected(), kept));
    return job;
}

} // namespace

std::optional<PrimitiveJob> primitive_job(const support::Workload& work) {
    const support::Case& c = work.spec;
    if (c.count == 0 || c.cap || c.key_type != KeyType::u32) return std::nullopt;
    if (c.is(support::operations::reduce)) return sum_job(work);
    if (c.is(support::operations::runs)) return runs_job(work);
    if (c.is(support::operations::function)) return selection_job(work);
    return std::nullopt;
}

} // namespace glsort::cub_bench
