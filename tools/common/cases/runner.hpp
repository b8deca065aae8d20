// Runs cases on a sorter: upload, sort, read back, and compare every byte.
#pragma once

#include "common/cases/placement.hpp"

#include <inspect/descriptions.hpp>

#include <functional>
#include <map>

namespace glsort::support {

using detail::AnyDesc;

/// What a description names besides buffers. It must outlive the description.
struct DescParts {
    Comparator comparator;
    KeyFunction function;
    std::array<GatherArray, gathered_bytes.size()> arrays;
};

/// The call that takes this description.
template <class Desc>
Status queue(Sorter& sorter, const Desc& desc) {
    if constexpr (std::is_same_v<Desc, RangesDesc>) {
        return sorter.find_ranges(desc);
    } else if constexpr (std::is_same_v<Desc, GatherDesc>) {
        return sorter.gather(desc);
    } else if constexpr (std::is_same_v<Desc, ScanDesc>) {
        return sorter.scan(desc);
    } else {
        return sorter.sort(desc);
    }
}

/// Keep one for as long as its sorter, since it keeps buffers and compiled GLSL.
class CaseRunner {
public:
    /// Runners that take turns may share a pool.
    explicit CaseRunner(Sorter& sorter, std::shared_ptr<BufferPool> pool = std::make_shared<BufferPool>());
    CaseRunner(const CaseRunner&) = delete;
    CaseRunner& operator=(const CaseRunner&) = delete;
    ~CaseRunner();

    /// Fails on a wrong byte, a refusal, a GL error or a debug error. Skips what exceeds memory or
    /// `max_count`. Each repeat starts from the input again, and is timed and checked.
    Outcome run(const Workload& work, std::uint32_t repeats = 1);
    Outcome run(const Case& c) { return run(make_workload(c)); }

    /// The steps of `run`, for callers that do something between them. `work` must outlive them.
    /// `load` places the arrays, fills in `desc()` and prepares. It throws OutOfMemoryError.
    Status load(const Workload& work);
    /// Writes the inputs, the guard words and the scratch's poison.
    void upload() const;
    Status sort();
    [[nodiscard]] std::optional<Mismatch> check() const;

    /// The loaded case's description, which the caller may change before `sort`.
    AnyDesc& desc() { return desc_; }
    [[nodiscard]] const Placement& placement(Role role) const;
    [[nodiscard]] Sorter& sorter() const { return sorter_; }

    /// These need no workload.
    Result<std::uint64_t> max_count(const Case& c);
    /// detail::size_boundaries for this kind of case.
    std::vector<std::uint64_t> size_boundaries(const Case& c);

    /// Optional: `run` calls them before each upload, and between each sort and its check.
    std::function<void()> before_sort;
    std::function<void()> after_sort;

private:
    Result<AnyDesc> describe_kind(const Case& c, DescParts& parts);
    Status compile(const Case& c, DescParts& parts);
    Status place_scratch();
    void run_once(Outcome& outcome);

    Sorter& sorter_;
    std::shared_ptr<BufferPool> pool_;
    std::map<RecordType, Comparator> comparators_;
    std::map<std::pair<FunctionType, KeyType>, KeyFunction> functions_;
    DescParts parts_;
    const Workload* work_ = nullptr;
    std::array<Placement, role_count> placements_{};
    AnyDesc desc_;
};

} // namespace glsort::support
