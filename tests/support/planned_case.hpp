// A row of the catalogue as the planner takes it, without a sorter or a buffer.
#pragma once

#include "common/cases/operation.hpp"
#include "engine/engine.hpp"
#include "self_check/user_code.hpp"

#include <stdexcept>

namespace glsort::test {

class PlannedCase {
public:
    /// A row with segments has as many as it has at 60,000 elements, whatever the count: from 1 to 20,000.
    explicit PlannedCase(const support::Case& c)
        : work_(
              make_workload(with_count(c, c.segments.layout != support::SegmentLayout::none ? 60'000 : 0))) {}

    [[nodiscard]] const support::Workload& workload() const { return work_; }

    /// Every range starts at `offset`. A comparator's id is its record's words, and a key function's is that
    /// of the self-check's own.
    [[nodiscard]] std::shared_ptr<detail::Operation> operation(std::uint64_t count,
                                                               std::uint64_t offset = 0) const {
        const BufferRef ref{future_buffer.buffer, offset};
        support::Description description = make_description(
            work_, [ref](support::Role) { return ref; }, ref);
        const auto plan = [&](auto& desc) -> std::shared_ptr<detail::Operation> {
            desc.count = count;
            const auto made = describe(desc);
            if (!made) throw std::logic_error(made.message());
            return std::make_shared<std::decay_t<decltype(*made)>>(*made);
        };
        return std::visit(plan, description.desc);
    }

private:
    template <class Desc>
    [[nodiscard]] static auto describe(const Desc& desc) -> decltype(detail::describe(desc)) {
        return detail::describe(desc);
    }
    [[nodiscard]] Result<detail::RecordSort> describe(const RecordSortDesc& desc) const {
        return detail::describe(desc, {work_.spec.element_words(), work_.spec.element_words()});
    }
    [[nodiscard]] Result<detail::ComputedSort> describe(const ComputedSortDesc& desc) const {
        return detail::describe(desc,
                                detail::trial_key_function_facts(support::key_words(work_.spec.key_type)));
    }

    support::Workload work_;
};

} // namespace glsort::test
