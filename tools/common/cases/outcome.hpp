#pragma once

#include "common/cases/mismatch.hpp"

#include <glsort/glsort.hpp>

namespace glsort::support {

enum class Verdict { passed, failed, skipped };
/// "passed", "failed" or "skipped".
const char* to_string(Verdict verdict);

struct Outcome {
    Verdict verdict = Verdict::passed;
    /// Why it failed or was skipped.
    std::string message;
    std::optional<Mismatch> mismatch;
    /// What the library answered, if it refused.
    StatusCode status = StatusCode::ok;
    /// The path that ran.
    Path path = Path::portable;
    /// The GPU time of each run. Runs stop at the first that fails.
    std::vector<std::uint64_t> nanoseconds;

    [[nodiscard]] bool passed() const { return verdict == Verdict::passed; }
    /// 0 if nothing ran, or if the GPU has no clock.
    [[nodiscard]] std::uint64_t median_nanoseconds() const;
};

Outcome skipped(std::string reason);
/// The reason to skip a count over `max_count`.
std::string too_many_message(std::uint64_t max_count);

} // namespace glsort::support
