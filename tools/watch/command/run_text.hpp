// A watched run in words, for the console and for JUnit.
#pragma once

#include "console.hpp"
#include "report/junit.hpp"
#include "watch/command/run.hpp"

namespace glsort::tool {

void print(const watch::Finding& finding, Console& console);
/// What follows the findings.
void print_summary(const WatchedRun& run, Console& console);

/// A case for the run, one for each finding, and one for each program that has none.
Suite suite_of(const WatchedRun& run);

} // namespace glsort::tool
