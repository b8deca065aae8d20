#include "common/cases/outcome.hpp"

#include <algorithm>

namespace glsort::support {

const char* to_string(Verdict verdict) {
    if (verdict == Verdict::passed) return "passed";
    return verdict == Verdict::failed ? "failed" : "skipped";
}

std::uint64_t Outcome::median_nanoseconds() const {
    std::vector<std::uint64_t> sorted = nanoseconds;
    std::sort(sorted.begin(), sorted.end());
    return sorted.empty() ? 0 : sorted[(sorted.size() - 1) / 2];
}

Outcome skipped(std::string reason) {
    Outcome outcome;
    outcome.verdict = Verdict::skipped;
    outcome.message = std::move(reason);
    return outcome;
}

std::string too_many_message(std::uint64_t max_count) {
    return "this device sorts at most " + std::to_string(max_count) + " such elements";
}

} // namespace glsort::support
