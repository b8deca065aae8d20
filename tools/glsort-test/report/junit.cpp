// A suite for each device and one for the comparison, in the form that CI servers read.
#include "report/comparison_lines.hpp"
#include "report/markup.hpp"

#include <iomanip>
#include <sstream>

namespace glsort::tool {
namespace {

using support::Verdict;

struct TestCase {
    std::string name;
    Verdict verdict = Verdict::passed;
    std::string message;
    std::string details{};
    std::uint64_t nanoseconds = 0;
};

struct Suite {
    std::string name;
    std::vector<TestCase> cases;
};

Suite device_suite(const DeviceReport& device) {
    Suite suite{"device " + std::to_string(device.number) + ": " + device.identity.renderer, {}};
    for (const UnusablePath& path : device.unusable_paths)
        suite.cases.push_back({std::string("--path ") + to_string(path.path), path.verdict, path.reason});
    for (const CaseReport& c : device.cases) {
        const std::string diagnosis = c.diagnosis.empty() ? "" : "Trace: " + c.diagnosis + "\n";
        suite.cases.push_back({support::describe(c.spec) + " --path " + to_string(c.requested_path),
                               c.outcome.verdict, c.outcome.message, diagnosis + "To repeat: " + c.command,
                               c.outcome.median_nanoseconds()});
    }
    return suite;
}

Suite comparison_suite(const Comparison& comparison) {
    Suite suite{"comparison", {}};
    if (!comparison.obstacle.empty())
        suite.cases.push_back({"comparable", Verdict::failed, comparison.obstacle});
    std::string sides;
    for (std::size_t i = 0; i < comparison.sides.size(); ++i) {
        const std::string name = "trace " + side_letter(i);
        sides += name + ": " + describe_side(comparison.sides[i]) + "\n";
        for (const PathProblem& problem : comparison.sides[i].path_problems) {
            suite.cases.push_back({name + " --path " + problem.path,
                                   problem.broken ? Verdict::failed : Verdict::skipped, problem.reason});
        }
    }
    for (const Grid& grid : comparison.grids) {
        for (const Row& row : grid.rows)
            suite.cases.push_back(
                {"--sizes " + std::to_string(row.count) + " " + grid.title, row.verdict, row.finding, sides});
    }
    return suite;
}

std::string counts(const Tally& tally) {
    return " tests=\"" + std::to_string(tally.passed + tally.failed + tally.skipped) + "\" failures=\"" +
           std::to_string(tally.failed) + R"(" errors="0" skipped=")" + std::to_string(tally.skipped) + "\"";
}

void write_case(std::ostream& out, const std::string& suite, const TestCase& c) {
    out << "    <testcase classname=\"" << escape_markup(suite) << "\" name=\"" << escape_markup(c.name)
        << "\" time=\"" << static_cast<double>(c.nanoseconds) / 1e9 << '"';
    if (c.verdict == Verdict::passed) {
        out << "/>\n";
    } else if (c.verdict == Verdict::skipped) {
        out << "><skipped message=\"" << escape_markup(c.message) << "\"/></testcase>\n";
    } else {
        out << "><failure message=\"" << escape_markup(c.message) << "\">" << escape_markup(c.details)
            << "</failure></testcase>\n";
    }
}

} // namespace

std::string to_junit(const Report& report) {
    std::vector<Suite> suites;
    for (const DeviceReport& device : report.devices)
        suites.push_back(device_suite(device));
    if (report.comparison) suites.push_back(comparison_suite(*report.comparison));

    std::ostringstream body;
    body << std::fixed << std::setprecision(6);
    Tally total;
    for (const Suite& suite : suites) {
        Tally own;
        for (const TestCase& c : suite.cases) {
            own.add(c.verdict);
            total.add(c.verdict);
        }
        body << "  <testsuite name=\"" << escape_markup(suite.name) << '"' << counts(own) << ">\n";
        for (const TestCase& c : suite.cases)
            write_case(body, suite.name, c);
        body << "  </testsuite>\n";
    }
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"glsort-test " + report.command +
           '"' + counts(total) + ">\n" + body.str() + "</testsuites>\n";
}

} // namespace glsort::tool
