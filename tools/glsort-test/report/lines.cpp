#include "report/lines.hpp"

#include "simulation.hpp"

#include <fmt/format.h>

namespace glsort::tool {
namespace {

using support::Verdict;

std::string table_row(const std::array<std::string, 6>& cells) {
    return fmt::format("{:>5} {:>10}{:>12}{:>13}  {:<17}{}", cells[0], cells[1], cells[2], cells[3], cells[4],
                       cells[5]);
}

std::string path_label(const CaseReport& report) {
    const bool chosen = report.requested_path == Path::automatic && !report.outcome.nanoseconds.empty();
    return chosen ? to_string(report.outcome.path) + std::string(" (auto)")
                  : to_string(report.requested_path);
}

} // namespace

std::string power_of_two(std::uint64_t count) {
    for (int exponent = 1; exponent < 64; ++exponent) {
        if (count == std::uint64_t{1} << exponent) return "2^" + std::to_string(exponent);
    }
    return "";
}

std::string label_of(const support::Case& c) {
    const std::string options = support::to_options(with_count(c, 0));
    return options.empty() ? "--key u32" : options;
}

std::string format_tally(const Tally& tally) {
    return fmt::format("{} passed, {} failed, {} skipped", tally.passed, tally.failed, tally.skipped);
}

std::string format_verdict(Verdict verdict) {
    if (verdict == Verdict::passed) return "PASSED";
    return verdict == Verdict::failed ? "FAILED" : "SKIPPED";
}

std::string describe_qualification(const Report& report) {
    const Verdict verdict = qualification_of(report);
    const char* finding = verdict == Verdict::passed ? "runs rightly" : "did not pass";
    return fmt::format("{}: glsort {} on {} ({})", format_verdict(verdict),
                       verdict == Verdict::skipped ? "sorted nothing" : finding,
                       report.devices.front().identity.renderer, format_tally(tally(report)));
}

void warn_if_debug_build(Console& console) {
    if (build_type() == "Debug") console.warning("this is a Debug build, so its timings mean nothing");
}

void print_identity(Console& console, const DeviceReport& device) {
    const support::DeviceIdentity& identity = device.identity;
    console.line("Device " + std::to_string(device.number) + ", through " +
                 to_string(identity.address.backend));
    console.line("  GL version  " + identity.version);
    console.line("  Vendor      " + identity.vendor);
    console.line("  Renderer    " + identity.renderer);
    if (identity.software) console.line("              " + software_note(identity.renderer));
}

void print_limits_and_paths(Console& console, const DeviceReport& device) {
    const detail::Device& limits = device.limits;
    if (device.max_count != 0) {
        console.line(fmt::format("  Binding     {}, aligned to {} bytes",
                                 format_bytes(limits.max_binding_bytes), limits.binding_alignment));
        console.line(fmt::format("  Groups      {} a dispatch, of {} invocations and {} of shared memory",
                                 limits.max_groups, limits.max_group_size,
                                 format_bytes(limits.max_shared_bytes)));
        const std::string width =
            limits.subgroup_width == 0 ? "" : fmt::format(", {} wide", limits.subgroup_width);
        console.line(fmt::format("  Subgroups   {}{}", tool::to_string(limits.subgroup_api), width));
        console.line(fmt::format("  Most keys   {} (u32)", device.max_count));
    }
    for (const PathSupport& path : device.paths)
        console.line(fmt::format("  {:<12}{}", glsort::to_string(path.path),
                                 path.available ? "available" : "unavailable: " + path.reason));
}

void print_unusable_path(Console& console, const UnusablePath& path) {
    console.line(std::string("Path ") + to_string(path.path) + " " + format_verdict(path.verdict) + ": " +
                 path.reason);
}

void print_case_heading(Console& console) {
    console.line(table_row({"", "count", "GPU time", "keys/s", "path", "result"}));
}

void print_case(Console& console, const CaseReport& report) {
    const support::Outcome& outcome = report.outcome;
    const std::uint64_t count = report.spec.count;
    const std::uint64_t time = outcome.median_nanoseconds();
    console.line(table_row({power_of_two(count), std::to_string(count), time == 0 ? "-" : format_time(time),
                            format_rate(count, time), path_label(report),
                            format_verdict(outcome.verdict) + mark_of(report.clocks)}));
    if (!outcome.passed()) console.line("      " + outcome.message);
    if (!report.diagnosis.empty()) console.line("      n=" + std::to_string(count) + ": " + report.diagnosis);
    if (!report.dump_folder.empty() && report.dump_failure.empty())
        console.line("      Dumped to " + report.dump_folder);
    if (outcome.verdict == Verdict::failed) console.line("      To repeat: " + report.command);
}

void print_group(Console& console, const std::string& label, const Tally& tally) {
    const bool all_passed = tally.verdict() == Verdict::passed;
    const std::string counts = all_passed ? std::to_string(tally.passed) + " cases" : format_tally(tally);
    console.line(label + ": " + counts + "  " + format_verdict(tally.verdict()));
}

void print_total(Console& console, const Tally& tally) {
    console.line();
    console.line("COMPLETE: " + format_tally(tally));
}

} // namespace glsort::tool
