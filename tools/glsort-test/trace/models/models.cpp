// A new stage needs a line in `Checker::check` or `Checker::check_algorithm`.
#include "trace/models/models.hpp"

#include "trace/dump.hpp"
#include "trace/models/counting_model.hpp"
#include "trace/models/merge_model.hpp"
#include "trace/models/radix_select_model.hpp"
#include "trace/models/reduce_model.hpp"
#include "trace/models/runs_model.hpp"
#include "trace/models/sample_sort_model.hpp"
#include "trace/models/vertex_model.hpp"

#include <numeric>

namespace glsort::tool {
namespace {

using support::Role;
namespace roles = support::roles;
using support::Words;

bool has_stage(const detail::Plan& plan, detail::Name stage) {
    return std::any_of(plan.steps.begin(), plan.steps.end(),
                       [&](const detail::Step& step) { return step.stage == stage; });
}

class Checker {
public:
    Checker(const support::Workload& work, const detail::Plan& plan, StageLog& log)
        : work_(work), plan_(plan), log_(log) {
        if (work.spec.is(support::operations::records)) merge_.emplace(work, log);
        std::optional<SortInput> sorted = work.spec.operation->sort_input(work);
        if (!sorted) return;
        SortInput& input = *sorted;
        elements_ = input.rule.live_count();
        Words positions = std::move(input.positions);
        if (has_stage(plan, "widen") || has_stage(plan, "depth keys") || has_stage(plan, "keys")) {
            // Keys that a stage stores are compacted, so the algorithm never sees the culled elements.
            input.rule.count = positions.size();
            input.rule.cap.reset();
            positions = support::positions_up_to(positions.size());
            stored_ = input;
        }
        kept_ = positions.size();
        if (has_stage(plan, "compact")) return;
        if (has_stage(plan, "buckets")) {
            sample_sort_.emplace(std::move(input), std::move(positions), plan, log);
        } else if (has_stage(plan, "select")) {
            radix_select_.emplace(std::move(input), work.spec.limit, log);
        } else if (has_stage(plan, "count values")) {
            counting_sort_.emplace(input, work.spec.key_type, log);
        } else {
            loaded_ = {std::move(positions), static_cast<std::uint32_t>(input.rule.live_count())};
            radix_.emplace(std::move(input), plan, log);
        }
    }

    void check(const Snapshot& snapshot) {
        const detail::Name stage = snapshot.step.stage;
        const support::Case& c = work_.spec;
        if (stage == "launch") return check_launch(snapshot);
        if (stage == "cull") return check_cull(snapshot);
        if (stage == "compact") return check_compaction(snapshot);
        if (stage == "fill") return check_scratch(snapshot, "target", Words(c.live_count(), UINT32_MAX));
        if (stage == "widen") return check_scratch(snapshot, "widened", stored_.keys);
        if (stage == "depth keys" || stage == "keys") return check_stored_keys(snapshot);
        if (stage == "span sums") return check_span_sums(snapshot);
        if (stage == "pack" || stage == "write keys")
            return check_result(snapshot, stage == "pack" ? "packed" : "target_keys",
                                work_.has(roles::keys_out) ? roles::keys_out : roles::keys);
        if (stage == "copy keys") return check_result(snapshot, "target", roles::keys_out);
        if (stage == "indices")
            return check_result(snapshot, "indices", roles::indices, "report", roles::visible_count);
        if (stage == "copy list") return check_scratch(snapshot, "target", work_.at(roles::indices).before);
        if (stage == "gather vertices") return check_gathered_vertices(work_, snapshot, log_);
        if (stage == "ranges") return check_result(snapshot, "offsets", roles::offsets);
        if (stage == "prefix sums")
            return check_result(snapshot, "target", work_.has(roles::output) ? roles::output : roles::input,
                                "total", roles::total);
        if (stage == "mark runs") return check_marked_runs(work_, snapshot, log_);
        if (stage == "write runs") return check_written_runs(work_, snapshot, log_);
        if (stage == "partial results") return check_partial_results(work_, plan_, snapshot, log_);
        if (stage == "reduce" || stage == "reduce segments")
            return check_result(snapshot, "output", roles::output);
        if (stage == "gather") return check_gather(snapshot);
        if (stage == "copy" && snapshot.step.pass < 0) return check_move(snapshot, "copy back");
        check_algorithm(snapshot);
    }

private:
    void check_algorithm(const Snapshot& snapshot) {
        const detail::Name stage = snapshot.step.stage;
        if (stage == "sample") return sample_sort_->check_sample(snapshot);
        if (stage == "split") return sample_sort_->check_split(snapshot);
        if (stage == "group") return sample_sort_->check_group(snapshot);
        if (stage == "buckets") return sample_sort_->check_buckets(snapshot);
        if (stage == "select") return radix_select_->check_pass(snapshot);
        if (stage == "collect") return radix_select_->check_collect(snapshot);
        if (stage == "rank") return radix_select_->check_rank(snapshot);
        if (stage == "count values") return counting_sort_->check_counts(snapshot);
        if (stage == "sum rows") return counting_sort_->check_rows(snapshot);
        if (stage == "scatter positions")
            return radix_ ? radix_->check_position_pass(snapshot) : counting_sort_->check_scatter(snapshot);
        if (snapshot.step.kernel.file == "onesweep/loading_histogram.comp")
            radix_->check_loaded_keys(snapshot, loaded_.positions, loaded_.elements);
        if (stage == "histogram") return radix_->check_histogram(snapshot);
        if (stage == "scan") return radix_->check_scan(snapshot);
        if (stage == "scatter" || stage == "copy") return radix_->check_pass(snapshot);
        if (stage == "top scatter") return radix_->check_top_pass(snapshot);
        if (stage == "finish") return radix_->check_local_sort(snapshot);
        if (stage == "classify") return radix_->check_classify(snapshot);
        if (stage == "short segments") return radix_->check_short_segments(snapshot);
        if (stage == "medium segments") return radix_->check_medium_segments(snapshot);
        if (stage == "select in segments") return radix_->check_selected_segments(snapshot);
        if (stage == "long segments") return radix_->check_long_segments(snapshot);
        if (stage == "tile sort")
            return merge_ ? merge_->check_tiles(snapshot) : radix_->check_runs(snapshot);
        if (stage == "partition") return merge_->check_partition(snapshot);
        if (stage == "merge") return merge_ ? merge_->check_merge(snapshot) : radix_->check_runs(snapshot);
        throw std::logic_error(std::string("stage ") + stage.c_str() + " has no model");
    }

    void check_count(const Snapshot& snapshot, detail::Name array, std::uint64_t count) {
        log_.open({snapshot.step.stage.c_str()});
        log_.check({"count", Keep::exact}, {static_cast<std::uint32_t>(count)}, snapshot.read(array, 1));
    }

    // Later launches only size dispatches, and a wrong size shows in the stage that it sized.
    void check_launch(const Snapshot& snapshot) {
        if (parameter_of(snapshot.step, "takes_count") != 0)
            check_count(snapshot, "counters", work_.spec.limit != 0 ? elements_ : 0);
    }

    void check_cull(const Snapshot& snapshot) {
        const Words counts = snapshot.read("sums", detail::divide_up(parameter_of(snapshot.step, "count"),
                                                                     parameter_of(snapshot.step, "span")));
        log_.open({"cull"});
        log_.check({"count", Keep::exact}, {static_cast<std::uint32_t>(kept_)},
                   {std::accumulate(counts.begin(), counts.end(), 0U)});
    }

    // Beside the keys there is no binding left for the caller's count, so a launch reports it.
    void check_compaction(const Snapshot& snapshot) {
        const bool has_keys = work_.has(roles::keys_out);
        check_result(snapshot, "target_values", roles::indices, has_keys ? "count" : "report");
        if (!has_keys) return;
        const support::Array& keys = work_.at(roles::keys_out);
        log_.check(kind_of(keys, work_.spec), keys.expected(),
                   snapshot.read("target_keys", keys.expected().size()));
    }

    void check_scratch(const Snapshot& snapshot, detail::Name output, const Words& expected) {
        log_.open({snapshot.step.stage.c_str()});
        log_.check({output.c_str()}, expected, snapshot.read(output, expected.size()));
    }

    void check_stored_keys(const Snapshot& snapshot) {
        const KeyType type = stored_.rule.key_type;
        log_.open({snapshot.step.stage.c_str()});
        log_.check({"keys", Keep::digests, support::key_words(type), type}, stored_.keys,
                   snapshot.read("target_keys", stored_.keys.size()));
        if (!stored_.generates_values && !stored_.values.empty())
            log_.check({"values"}, stored_.values, snapshot.read("target_values", stored_.values.size()));
    }

    void check_span_sums(const Snapshot& snapshot) {
        const std::uint32_t span = parameter_of(snapshot.step, "span");
        const Words& input = work_.at(roles::input).before;
        Words sums(detail::divide_up(input.size(), span));
        for (std::uint64_t i = 0; i < work_.spec.live_count(); ++i)
            sums[i / span] += input[i];
        log_.open({"span sums", -1, 0, 0, span});
        log_.check({"sums"}, sums, snapshot.read("sums", sums.size()));
    }

    // The stage leaves one of the caller's arrays, and perhaps a count, as they must be in the end.
    void check_result(const Snapshot& snapshot, detail::Name output, Role role, detail::Name count = {},
                      Role count_role = roles::visible_count) {
        log_.open({snapshot.step.stage.c_str(), snapshot.step.pass});
        const support::Array& array = work_.at(role);
        log_.check(kind_of(array, work_.spec), array.expected(),
                   snapshot.read(output, array.expected().size()));
        if (count != "")
            log_.check({to_string(count_role), Keep::exact}, work_.at(count_role).expected(),
                       snapshot.read(count, 1));
    }

    void check_gather(const Snapshot& snapshot) {
        if (work_.spec.is(support::operations::gather))
            return check_result(snapshot, "target",
                                roles::targets.at(static_cast<std::size_t>(snapshot.step.pass)));
        if (work_.has(roles::values_out)) return check_result(snapshot, "target", roles::values_out);
        check_move(snapshot, "gather");
    }

    // Payloads and records that are gathered into scratch, and copied back.
    void check_move(const Snapshot& snapshot, const char* stage) {
        const support::Array& array = work_.at(merge_ ? roles::records : roles::values);
        const std::uint64_t words = work_.spec.live_count() * array.element_words;
        Words expected = support::first_words(array.expected(), words);
        Words found = snapshot.read("target", words);
        if (radix_) {
            keep_only(radix_->segments(), array.element_words, expected);
            keep_only(radix_->segments(), array.element_words, found);
        }
        log_.open({stage});
        log_.check({to_string(array.role), Keep::digests, array.element_words}, expected, found);
    }

    const support::Workload& work_;
    const detail::Plan& plan_;
    StageLog& log_;
    /// With instances, these are more than the case's count.
    std::uint64_t elements_ = work_.spec.live_count();
    /// The keys and values that earlier stages write for the algorithm.
    SortInput stored_;
    /// The number of elements that culling keeps.
    std::uint64_t kept_ = 0;
    /// The elements that a radix sort gets, and the positions of those that it keeps.
    struct Loaded {
        Words positions;
        std::uint32_t elements = 0;
    };
    Loaded loaded_;
    std::optional<RadixModel> radix_;
    std::optional<SampleSortModel> sample_sort_;
    std::optional<RadixSelectModel> radix_select_;
    std::optional<CountingModel> counting_sort_;
    std::optional<MergeModel> merge_;
};

} // namespace

void check_stages(const support::Workload& work, const Snapshots& snapshots, StageLog& log) {
    if (snapshots.stages().empty()) return;
    Checker checker(work, snapshots.plan(), log);
    for (const Snapshot& snapshot : snapshots.stages())
        checker.check(snapshot);
}

} // namespace glsort::tool
