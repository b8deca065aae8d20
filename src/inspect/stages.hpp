// The way in for glsort-test: the stages of a running plan, and what each one wrote.
#pragma once

#include "algorithms/merge_sort.hpp"
#include "algorithms/passes.hpp"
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
std::vector<Output> outputs_of(const Plan& plan, const Step& last);

} // namespace glsort::detail
