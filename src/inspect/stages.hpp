// The way in for glsort-test: the stages of a running plan, and what each one wrote.
#pragma once

#include "algorithms/merge_sort.hpp"
#include "algorithms/passes.hpp"
#include "algorithms/reduce.hpp"
#include "algorithms/sample_sort.hpp"
#include "algorithms/segments.hpp"
#include "gl/observer.hpp"
#include "inspect/steps.hpp"

namespace glsort::detail {

/// An array that a stage declares as written. Its range joins the windows of all the stage's steps.
struct Output {
    Name name;
    Range range;
};

/// Lists the outputs of the stage that this step of the plan ends.
inline std::vector<Output> outputs_of(const Plan& plan, const Step& last) {
    std::vector<Output> outputs;
    auto index = static_cast<std::size_t>(&last - plan.steps.data());
    do {
        const Step& step = plan.steps[index];
        for (std::size_t array = 0; array < step.kernel.arrays.size(); ++array) {
            const auto& [range, written] = step.accesses[array];
            const ArrayName& name = step.kernel.arrays[array];
            if (!written || range.empty()) continue;
            const auto known = std::find_if(outputs.begin(), outputs.end(),
                                            [&](const Output& each) { return each.name == name.name; });
            if (known == outputs.end()) {
                outputs.push_back({name.name, range});
            } else {
                const std::uint64_t begin = std::min(known->range.offset, range.offset);
                const std::uint64_t end =
                    std::max(known->range.offset + known->range.size, range.offset + range.size);
                known->range = {range.operand, begin, end - begin};
            }
        }
    } while (index != 0 && !plan.ends_stage(--index));
    return outputs;
}

} // namespace glsort::detail
