// The way in for glsort-test: the stages of a running plan, and what each one wrote.
#pragma once

#include "algorithms/merge_sort.hpp"
#include "algorithms/passes.hpp"
#include "algorithms/sample_sort.hpp"
#include "algorithms/segments.hpp"
#include "gl/observer.hpp"
#include "inspect/steps.hpp"

namespace glsort::detail {

/// An array or a table that a stage declares as written. Windows are joined.
struct Output {
    Name name;
    Range range;
    bool is_table = false;
};

/// Of the stage that this step of the plan ends.
std::vector<Output> outputs_of(const Plan& plan, const Step& last);

} // namespace glsort::detail
