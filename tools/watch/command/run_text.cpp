#include "watch/command/run_text.hpp"

#include "watch/command/counts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glsort::tool {
namespace {

using support::Verdict;
using watch::Finding;
using watch::Quote;

constexpr const char* no_dispatch = "No compute dispatch was seen. The program must reach OpenGL through a "
                                    "shared libGL, libOpenGL or libEGL, and keep LD_PRELOAD.";
constexpr const char* not_seen = "Not seen: code that this input did not reach, the shaders of draws, races "
                                 "through samplers, persistent maps.";

std::string title_of(const Finding& finding) {
    return fmt::format("{}{}, {} dispatch {}", finding.is_warning ? "Warning: " : "", finding.title,
                       finding.kind == "missing-barrier" ? "after" : "in", finding.dispatch);
}

std::string sentence_of(const Finding& finding) {
    return (finding.kind == "missing-barrier" ? "" : finding.program + ", ") + finding.message + ".";
}

/// Each line once, with a caret under each of its places.
std::string quotes_of(const Finding& finding) {
    std::vector<Quote> quotes = finding.lines;
    quotes.insert(quotes.end(), finding.more_lines.begin(), finding.more_lines.end());
    if (finding.kind != "missing-barrier") {
        std::sort(quotes.begin(), quotes.end(), [](const Quote& a, const Quote& b) {
            return std::tie(a.source, a.line, a.column) < std::tie(b.source, b.line, b.column);
        });
    }
    const auto label_of = [](const Quote& quote) {
        return fmt::format("{}:{}:{}", quote.program, quote.line, quote.column);
    };
    std::size_t width = 0;
    for (const Quote& quote : quotes)
        width = std::max(width, label_of(quote).size());
    std::string text;
    for (auto first = quotes.begin(), next = first; first != quotes.end(); first = next) {
        std::string carets;
        for (; next != quotes.end() && next->line == first->line && next->text == first->text; ++next) {
            const std::size_t column = std::clamp<std::size_t>(next->text_column, 1, next->text.size() + 1);
            carets.resize(std::max(carets.size(), column), ' ');
            carets[column - 1] = '^';
        }
        text += fmt::format("    {:>{}} | {}\n    {:>{}} | {}\n", label_of(*first), width, first->text, "",
                            width, carets);
    }
    return text;
}

std::string callers_of(const Finding& finding) {
    std::string text;
    for (const watch::Caller& caller : finding.callers) {
        const std::string module = caller.module.substr(caller.module.rfind('/') + 1);
        const std::string place = caller.line != 0 ? fmt::format("{}:{}", caller.file, caller.line)
                                                   : fmt::format("{}+{:#x}", module, caller.address);
        // The types of a function's parameters would fill the line.
        std::string name = caller.function;
        for (std::size_t at = 0; (at = name.find("(anonymous namespace)::")) != std::string::npos;)
            name.erase(at, std::string_view("(anonymous namespace)::").size());
        name = name.substr(0, name.find('('));
        text += fmt::format("  {} {}\n", text.empty() ? "Called from" : "       from",
                            name.empty() ? place : name + " at " + place);
    }
    return text;
}

/// Empty if the program ran to its end, or as far as it was meant to.
std::string failure_of(const WatchedRun& run) {
    if (!run.died_in_twin()) return run.failure.empty() ? "" : "The program " + run.failure + ".";
    const watch::Dispatch& twin = *run.unfinished_twin;
    return fmt::format("The program {} while watch was building or running the twin of {}, for dispatch {}. "
                       "The driver may be at fault, "
                       "and not the program. To run that shader unchecked, add --skip {:016x}.",
                       run.failure, twin.program, twin.number, twin.shader);
}

} // namespace

void print(const Finding& finding, Console& console) {
    console.line(fmt::format("{}\n  {}\n{}{}", title_of(finding), sentence_of(finding), quotes_of(finding),
                             callers_of(finding)));
}

void print_summary(const WatchedRun& run, Console& console) {
    if (!run.devices.empty())
        console.line("Watched " + dispatches(run.dispatch_count) + " on " + run.device_names());
    for (const WatchedProgram& program : run.programs) {
        if (program.unchecked.empty()) continue;
        console.line(fmt::format("Unchecked: {}, in {}: {}", program.name, dispatches(program.dispatches),
                                 program.unchecked));
    }
    if (!run.stop.empty()) console.line("The program was stopped " + run.stop + ".");
    if (!run.failure.empty()) console.line(failure_of(run));
    if (run.dispatch_count == 0 && !run.died_in_twin()) console.line(no_dispatch);
    if (run.verdict() == "CLEAN") console.line(not_seen);
    std::string counts = findings(run.findings.size());
    if (!run.warnings.empty())
        counts += fmt::format(", {} warning{}", run.warnings.size(), run.warnings.size() == 1 ? "" : "s");
    if (run.suppressed != 0) counts += fmt::format(", {} suppressed", run.suppressed);
    console.line(fmt::format("{}: {}, {} of {} checked", run.verdict(), counts, run.checked_dispatches(),
                             dispatches(run.dispatch_count)));
}

Suite suite_of(const WatchedRun& run) {
    std::string failure = failure_of(run);
    if (failure.empty() && run.checked_dispatches() == 0)
        failure = run.dispatch_count == 0 ? no_dispatch : "No dispatch could be checked.";
    Suite suite{"watch " + run.command.front(),
                {{"the program runs", failure.empty() ? Verdict::passed : Verdict::failed, failure}}};
    for (const Finding& finding : run.findings) {
        std::string name = finding.program + ": " + finding.kind;
        for (const Quote& quote : finding.lines)
            name += ", " + quote.where();
        suite.cases.push_back({name, Verdict::failed, title_of(finding) + ": " + sentence_of(finding),
                               quotes_of(finding) + callers_of(finding)});
    }
    for (const WatchedProgram& program : run.programs) {
        const auto is_its_own = [&](const Finding& finding) { return finding.program == program.name; };
        if (!program.unchecked.empty()) {
            suite.cases.push_back({program.name + ": unchecked", Verdict::skipped, program.unchecked});
        } else if (std::none_of(run.findings.begin(), run.findings.end(), is_its_own)) {
            suite.cases.push_back({program.name, Verdict::passed, ""});
        }
    }
    return suite;
}

} // namespace glsort::tool
