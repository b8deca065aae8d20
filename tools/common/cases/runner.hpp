// Runs cases on a sorter: upload, sort, read back, and compare every byte.
#pragma once

#include "common/cases/operation.hpp"
#include "common/cases/placement.hpp"
#include "common/gl/texture.hpp"

#include <functional>
#include <map>

namespace glsort::support {

/// Keep one for as long as its sorter, since it keeps buffers and compiled GLSL. That GLSL ends with
/// the sorter.
class CaseRunner {
public:
    /// Runners that take turns may share a pool.
    explicit CaseRunner(Sorter& sorter, std::shared_ptr<BufferPool> pool = std::make_shared<BufferPool>());

    /// Fails on a wrong byte, a refusal, a GL error or a debug error. Skips what exceeds memory or
    /// `max_count`. Each repeat starts from the input again, and is timed and checked.
    Outcome run(const Workload& work, std::uint32_t repeats = 1);
    Outcome run(const Case& c) { return run(make_workload(c)); }

    /// The steps of `run`, for callers that do something between them. `work` must outlive them.
    /// `place` gives the arrays their buffers and fills in `desc()`. It throws OutOfMemoryError.
    Status place(const Workload& work);
    Status prepare();
    Status load(const Workload& work) {
        const Status status = place(work);
        return status ? prepare() : status;
    }
    /// Writes the inputs, the guard words and the scratch's poison.
    void upload() const;
    Status sort();
    [[nodiscard]] std::optional<Mismatch> check() const;

    /// The loaded case's description, which the caller may change before `sort`.
    AnyDesc& desc() { return description_.desc; }
    [[nodiscard]] const Placement& placement(Role role) const { return placements_.at(role); }
    [[nodiscard]] Sorter& sorter() const { return sorter_; }

    /// These need no workload.
    Result<std::uint64_t> max_count(const Case& c);
    /// detail::size_boundaries for this kind of case.
    std::vector<std::uint64_t> size_boundaries(const Case& c);

    /// Optional: `run` calls them before each upload, and between each sort and its check.
    std::function<void()> before_sort;
    std::function<void()> after_sort;

private:
    /// It also compiles the workload's GLSL, once for each source.
    Result<Description> describe(const Workload& work, const RefOf& ref_of, BufferRef scratch = {});
    void run_once(Outcome& outcome);

    Sorter& sorter_;
    std::shared_ptr<BufferPool> pool_;
    std::map<std::string, Comparator> comparators_;
    std::map<std::pair<std::string, KeyType>, KeyFunction> functions_;
    const Workload* work_ = nullptr;
    std::map<Role, Placement> placements_;
    /// Each upload makes and binds it anew.
    mutable std::unique_ptr<Texture> texture_;
    Description description_;
};

} // namespace glsort::support
