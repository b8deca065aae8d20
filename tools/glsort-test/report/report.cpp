#include "report/report.hpp"

#include "input/files.hpp"

namespace glsort::tool {

using support::Verdict;

void Tally::add(Verdict verdict) {
    if (verdict == Verdict::passed) ++passed;
    if (verdict == Verdict::failed) ++failed;
    if (verdict == Verdict::skipped) ++skipped;
}

Verdict Tally::verdict() const {
    if (failed != 0) return Verdict::failed;
    return skipped != 0 || passed == 0 ? Verdict::skipped : Verdict::passed;
}

Tally tally(const Report& report) {
    Tally total;
    for (const DeviceReport& device : report.devices) {
        for (const UnusablePath& path : device.unusable_paths)
            total.add(path.verdict);
        for (const CaseReport& c : device.cases)
            total.add(c.outcome.verdict);
    }
    return total;
}

std::string build_type() {
    return GLSORT_BUILD_TYPE;
}

const char* to_string(detail::SubgroupApi api) {
    if (api == detail::SubgroupApi::khr) return "KHR_shader_subgroup";
    return api == detail::SubgroupApi::arb ? "ARB_shader_ballot" : "none";
}

void check_report_files(const ReportOptions& options, const CaseOptions& cases) {
    check_writable(options.json_file, {cases.keys_file, cases.positions_file});
}

void write_reports(const Report& report, const ReportOptions& options) {
    if (!options.json_file.empty()) write_file(options.json_file, to_json(report));
}

} // namespace glsort::tool
