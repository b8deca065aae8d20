#include "session/case_list.hpp"

#include "common/cases/memory.hpp"
#include "common/cases/operation.hpp"
#include "common/io/input_error.hpp"
#include "common/io/key_file.hpp"

namespace glsort::tool {
namespace {

using support::Case;

void check_combination(const CaseOptions& options) {
    const auto refuse_with_file = [&](const std::string& name, bool given) {
        if (given && !options.input_file().empty())
            throw InputError(name + " cannot be used with an input file");
    };
    refuse_with_file("--sizes", !options.sizes.empty());
    for (const char* name : {"--dist", "--ties", "--jitter"})
        refuse_with_file(name, options.has(name));
    refuse_with_file("--key all", options.text("--key") == "all");
    if (options.has("--indices") && options.has("--values") && options.text("--values") != "4")
        throw InputError("--indices are 4 bytes. Leave --values out.");
}

void load_file(Case& c, const CaseOptions& options, Console& console) {
    c.input_file = options.input_file();
    c.input_format = options.text("--format");
    if (options.has("--positions-file")) {
        c.use_input(read_position_file(c.input_file, c.input_format));
        return console.line("Read " + std::to_string(c.count) + " positions from " + c.input_file);
    }
    KeyFile file = read_key_file(
        c.input_file, options.has("--key") ? std::optional(c.key_type) : std::nullopt, c.input_format);
    c.key_type = file.type;
    c.use_input(std::move(file.words));
    console.line("Read " + std::to_string(c.count) + " " + support::name_of(c.key_type) + " keys from " +
                 c.input_file);
    for (const std::string& line : file.header_lines)
        console.line("  passed over as a header: " + in_quotes(line));
}

} // namespace

std::vector<Case> make_cases(const CaseOptions& options, Console& console) {
    check_combination(options);
    return support::cases_from(options.given, [&](Case& c) {
        if (options.input_file().empty()) return;
        load_file(c, options, console);
        // Without this much, even opening the device may fail, and then for no clear cause.
        if (const auto reason =
                support::memory_shortage(workload_bytes(c), 0, {support::free_host_bytes()}, false))
            throw InputError(c.input_file + ": does not fit in memory: its check " + *reason);
    });
}

std::vector<Case> make_feature_cases(const CaseOptions& options) {
    for (const auto& option : options.given) {
        if (option.first != "--seed") throw InputError(option.first + " cannot be used with --features");
    }
    std::vector<Case> cases = support::catalogue();
    for (Case& c : cases)
        c.seed = parse_number("--seed", options.text("--seed"), {}, 1);
    return cases;
}

} // namespace glsort::tool
