// What a Sorter holds. A request flows one way: description, check, plan, executor, GL.
#pragma once

#include "engine/comparators.hpp"
#include "engine/debug_groups.hpp"
#include "engine/path_choice.hpp"
#include "engine/stage_timer.hpp"
#include "hooks.hpp"

#include <optional>

namespace glsort::detail {

class Engine {
public:
    static Result<Sorter> create(Loader loader, const Options& options, Hooks hooks);
    static const Engine& of(const Sorter& sorter) { return *sorter.engine_; }

    Engine(const gl::Functions& functions, const Options& options, Hooks hooks);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    [[nodiscard]] static Result<Request> describe(const SortDesc& desc) { return make_request(desc); }
    [[nodiscard]] static Result<Request> describe(const DepthSortDesc& desc) { return make_request(desc); }
    [[nodiscard]] Result<Request> describe(const RecordSortDesc& desc) const;

    Status sort(Request request);
    Status prepare(const Request& request);
    [[nodiscard]] Result<std::uint64_t> scratch_size(const Request& request) const;
    [[nodiscard]] Result<std::uint64_t> max_count(const Request& request) const;

    Result<Comparator> create_comparator(const ComparatorDesc& desc);
    Status destroy_comparator(Comparator comparator);

    bool poll_timings(Timings& timings);
    Result<std::vector<std::uint8_t>> save_programs();
    Status release_scratch();
    void abandon() { gl_.abandoned = true; }

    [[nodiscard]] const Info& info() const { return info_; }
    [[nodiscard]] const Planner& planner() const { return planner_; }
    [[nodiscard]] const Log& log() const { return log_; }

private:
    Status start();
    Status check_context();
    [[nodiscard]] Result<ComparatorFacts> facts_of(Comparator comparator) const;
    Status check_ranges(Request& request) const;
    Status plan_and_build(const Request& request);
    Status provide(const Needs& needs);
    void remember_prepared(const Needs& needs, std::uint64_t count);
    Status reserve_scratch(const Request& request, std::uint64_t bytes);
    [[nodiscard]] bool plan_is_built() const;
    void run(const Request& request);

    gl::Context gl_;
    Options options_;
    Hooks hooks_;
    Log log_;
    Info info_;
    Planner planner_;
    Comparators comparators_;
    gl::Programs programs_;
    PathChoice paths_;

    gl::Buffer totals_;
    gl::Buffer scratch_;
    gl::Buffer parameters_;
    DebugGroups debug_groups_;
    std::optional<StageTimer> timer_;

    /// Each prepared variant and its largest count, to prepare again after a step down.
    std::vector<std::pair<Variant, std::uint64_t>> prepared_;
    Plan plan_;
    std::uint64_t sorts_ = 0;
    bool context_lost_ = false;
};

} // namespace glsort::detail
