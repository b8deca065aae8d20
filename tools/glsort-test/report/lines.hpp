// A report on the console.
#pragma once

#include "console.hpp"
#include "report/report.hpp"

namespace glsort::tool {

/// Such as "2^20", or empty for any other count.
std::string power_of_two(std::uint64_t count);
/// Gives a case's options without its size.
std::string label_of(const support::Case& c);
std::string format_tally(const Tally& tally);
/// "PASSED", "FAILED" or "SKIPPED".
std::string format_verdict(support::Verdict verdict);
/// Gives the verdict of `qualify` as a sentence.
std::string describe_qualification(const Report& report);

void warn_if_debug_build(Console& console);
void print_identity(Console& console, const DeviceReport& device);
void print_limits_and_paths(Console& console, const DeviceReport& device);
void print_unusable_path(Console& console, const UnusablePath& path);
void print_case_heading(Console& console);
/// Prints the case's line, and under it the reason for anything but a pass.
void print_case(Console& console, const CaseReport& report);
void print_group(Console& console, const std::string& label, const Tally& tally);
void print_total(Console& console, const Tally& tally);

} // namespace glsort::tool
