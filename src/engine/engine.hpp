// What a Sorter holds. A request flows one way: description, check, plan, executor, GL.
#pragma once

#include "engine/debug_groups.hpp"
#include "engine/loop_cap.hpp"
#include "engine/path_choice.hpp"
#include "engine/stage_timer.hpp"
#include "engine/user_code.hpp"
#include "gl/context_mark.hpp"
#include "gl/staging.hpp"
#include "ops/computed.hpp"
#include "ops/depth.hpp"
#include "ops/gather.hpp"
#include "ops/keys.hpp"
#include "ops/ranges.hpp"
#include "ops/records.hpp"
#include "ops/reduce.hpp"
#include "ops/runs.hpp"
#include "ops/scan.hpp"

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

    template <class Desc>
    [[nodiscard]] auto operation_of(const Desc& desc) const {
        return describe(desc);
    }
    [[nodiscard]] Result<RecordSort> operation_of(const RecordSortDesc& desc) const;
    [[nodiscard]] Result<ComputedSort> operation_of(const ComputedSortDesc& desc) const;

    Status run(Operation& operation);
    Status prepare(Operation& operation);
    [[nodiscard]] Result<std::uint64_t> scratch_size(const Operation& operation) const;
    [[nodiscard]] Result<std::uint64_t> max_count(const Operation& operation) const;

    /// Creates a Comparator or a KeyFunction.
    template <class AHandle, class Desc>
    Result<AHandle> create_handle(const Desc& desc) {
        if (Status status = create_parameter_buffer(); !status) return status;
        const Result<std::uint64_t> id = user_code_.add(gl_, programs_, desc);
        if (!id) return id.status();
        publish_objects();
        AHandle handle;
        handle.owner_ = this;
        handle.id_ = *id;
        return handle;
    }
    template <class AHandle>
    Status destroy_handle(AHandle handle) {
        return destroy_user_code(facts_of(handle));
    }

    bool poll_timings(Timings& timings);
    Result<std::vector<std::uint8_t>> save_programs();
    Status release_scratch();
    void abandon() { gl_.abandoned = true; }

    [[nodiscard]] const Info& info() const { return info_; }
    [[nodiscard]] const Platform& platform() const { return paths_.platform(); }
    [[nodiscard]] const Log& log() const { return log_; }

private:
    Status start();
    /// A sharing context is sure to see new objects only once the commands that made them are complete.
    void publish_objects() const { gl_.Finish(); }
    Status check_context();
    [[nodiscard]] const UserFacts* find_facts(const Handle& handle) const;
    [[nodiscard]] Result<UserFacts> facts_of(Comparator comparator) const;
    [[nodiscard]] Result<UserFacts> facts_of(KeyFunction function) const;
    Status create_parameter_buffer();
    Status destroy_user_code(const Result<UserFacts>& facts);
    Status check_ranges(Operation& operation) const;
    Status reserve_scratch(const Platform& platform, Operation& operation, std::uint64_t bytes);
    [[nodiscard]] bool needs_larger_scratch(const Operation& operation, std::uint64_t bytes) const;
    [[nodiscard]] bool wants_sparse_scratch(const Operation& operation, std::uint64_t bytes) const;
    void replace_scratch(gl::Buffer larger, std::uint64_t bytes);
    Status execute_plan(const Operation& operation);

    gl::Context gl_;
    gl::ContextMark mark_;
    Options options_;
    Hooks hooks_;
    Log log_;
    Info info_;
    Device device_;
    UserCode user_code_{device_};
    gl::Programs programs_;
    PathChoice paths_;

    gl::Buffer self_clearing_;
    gl::Buffer scratch_;
    gl::Staging staging_{gl_};
    gl::Buffer parameters_;
    LoopCap loop_cap_{gl_};
    DebugGroups debug_groups_;
    std::optional<StageTimer> timer_;

    Plan plan_;
    std::uint64_t sorts_ = 0;
    bool context_lost_ = false;
};

} // namespace glsort::detail
