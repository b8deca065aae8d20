#include "common/io/text.hpp"
#include "report/lines.hpp"
#include "report/page.hpp"

#include <set>
#include <sstream>

namespace glsort::tool {
namespace {

/// The cases of a part that differ only in size and path.
struct Kind {
    std::string label;
    std::vector<const CaseReport*> cases{};
    Tally tally{};
};

std::vector<Kind> kinds_of(const Report& report, std::size_t part) {
    const std::vector<CaseReport>& cases = report.devices.front().cases;
    const std::size_t end = part + 1 < report.parts.size() ? report.parts[part + 1].first_case : cases.size();
    std::vector<Kind> kinds;
    for (std::size_t i = report.parts[part].first_case; i < end; ++i) {
        const std::string label = label_of(cases[i].spec);
        if (kinds.empty() || kinds.back().label != label) kinds.push_back({label});
        kinds.back().cases.push_back(&cases[i]);
        kinds.back().tally.add(cases[i].outcome.verdict);
    }
    return kinds;
}

void add_time(Element row, const CaseReport& c) {
    const support::Outcome& outcome = c.outcome;
    const std::uint64_t time = outcome.median_nanoseconds();
    if (!outcome.passed() || time == 0) {
        row.add("td", format_verdict(outcome.verdict)).set("class", verdict_class(outcome.verdict));
        return;
    }
    const Element cell = row.add("td");
    cell.add("b", format_time(time));
    cell.add("div", format_rate(c.spec.count, time) + mark_of(c.clocks)).set("class", "note");
}

// Every kind has the same sizes, in the same order.
void add_times(Element body, const std::vector<Kind>& kinds) {
    const Element table = body.add("div").set("class", "beside").add("div").add("table");
    const Element heading = table.add("tr");
    heading.add("th", "elements").set("class", "left");
    for (const CaseReport* c : kinds.front().cases)
        heading.add("th", with_commas(c->spec.count));
    for (const Kind& kind : kinds) {
        const Element row = table.add("tr");
        row.add("td", kind.label).set("class", "left");
        for (const CaseReport* c : kind.cases)
            add_time(row, *c);
    }
}

void add_tallies(Element body, const std::vector<Kind>& kinds) {
    Tally total;
    std::set<std::string> reasons_to_skip;
    for (const Kind& kind : kinds) {
        for (const CaseReport* c : kind.cases) {
            total.add(c->outcome.verdict);
            if (c->outcome.verdict == support::Verdict::skipped) reasons_to_skip.insert(c->outcome.message);
        }
    }
    const Element details = body.add("details");
    details.add("summary", format_tally(total)).set("class", verdict_class(total.verdict()));
    const Element table = details.add("table");
    for (const Kind& kind : kinds) {
        const Element row = table.add("tr");
        row.add("td", format_tally(kind.tally)).set("class", verdict_class(kind.tally.verdict()));
        row.add("td", kind.label).set("class", "left");
    }
    for (const std::string& reason : reasons_to_skip)
        add_note(details, "Skipped: " + reason);
}

} // namespace

void add_parts(Element body, const Report& report) {
    for (std::size_t part = 0; part < report.parts.size(); ++part) {
        const std::vector<Kind> kinds = kinds_of(report, part);
        if (kinds.empty()) continue;
        body.add("h2", report.parts[part].title);
        (report.parts[part].is_benchmark ? add_times : add_tallies)(body, kinds);
    }
    std::ostringstream text;
    Console console(text, text);
    print_identity(console, report.devices.front());
    print_limits_and_paths(console, report.devices.front());
    body.add("h2", "Device");
    body.add("div").set("class", "beside").add("div").add("pre", text.str());
}

} // namespace glsort::tool
