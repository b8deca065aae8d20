// Results in the form that CI servers read.
#pragma once

#include "common/cases/outcome.hpp"

namespace glsort::tool {

struct TestCase {
    std::string name;
    support::Verdict verdict = support::Verdict::passed;
    /// Why it failed or was skipped.
    std::string message;
    /// Follows the message of a failure.
    std::string details{};
    std::uint64_t nanoseconds = 0;
};

struct Suite {
    std::string name;
    std::vector<TestCase> cases;
};

/// `command` is such as "sweep".
std::string to_junit(const std::string& command, const std::vector<Suite>& suites);

} // namespace glsort::tool
