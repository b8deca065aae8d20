#include "session/case_list.hpp"

#include "common/cases/case_option.hpp"
#include "common/cases/names.hpp"
#include "common/io/input_error.hpp"
#include "common/io/key_file.hpp"

#include <algorithm>

namespace glsort::tool {
namespace {

using namespace support;
using Cases = std::vector<Case>;

// Every kind but keys is chosen by the option of its name.
std::string option_for(Kind kind) {
    return "--" + name_of(kind);
}

Kind kind_of(const CaseOptions& options) {
    Kind kind = Kind::keys;
    for (const auto& entry : names_of(kind)) {
        if (options.has(option_for(entry.second))) kind = entry.second;
    }
    return kind;
}

// An option that would be ignored is refused, so that a pass never claims more than was tried.
void check_combination(const CaseOptions& options, Kind kind) {
    for (const CaseOption& option : case_options()) {
        if (!options.has(option.name) || option.applies_to(kind)) continue;
        const std::string own_kind = option_for(option.kinds.front());
        if (!option.applies_to(Kind::keys) && option.name != own_kind)
            throw InputError(option.name + " needs " + own_kind);
        throw InputError(option.name + " cannot be used with " + option_for(kind));
    }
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

// Replaces each case by one for each value that the option was given.
void apply(const CaseOption& option, const CaseOptions& options, Cases& cases) {
    if (!options.has(option.name) && option.usual.empty()) return;
    const std::string text = options.has(option.name) ? options.text(option.name) : option.usual;
    const auto values = text == "all" && !option.choices.empty() ? option.choices : std::vector{text};
    const auto matters = [&](const Case& c) { return !option.has_needed || option.has_needed(c); };
    if (std::none_of(cases.begin(), cases.end(), matters))
        throw InputError(option.name + " needs " + option.needed);
    Cases product;
    for (Case c : cases) {
        if (!matters(c)) {
            product.push_back(c);
            continue;
        }
        for (const std::string& value : values) {
            if (const std::string wanted = option.read(c, value); !wanted.empty())
                refuse_value(option.name, value, wanted);
            product.push_back(c);
        }
    }
    cases = std::move(product);
}

void load_file(Case& c, const CaseOptions& options, Console& console) {
    c.input_file = options.input_file();
    c.input_format = options.text("--format");
    if (c.kind == Kind::depth) {
        c.use_input(read_position_file(c.input_file, c.input_format));
        return console.line("Read " + std::to_string(c.count) + " positions from " + c.input_file);
    }
    KeyFile file = read_key_file(
        c.input_file, options.has("--key") ? std::optional(c.key_type) : std::nullopt, c.input_format);
    c.key_type = file.type;
    c.use_input(std::move(file.words));
    console.line("Read " + std::to_string(c.count) + " " + name_of(c.key_type) + " keys from " +
                 c.input_file);
    for (const std::string& line : file.header_lines)
        console.line("  passed over as a header: " + in_quotes(line));
}

} // namespace

CaseOptions parse_case_options(const std::string& text) {
    CaseOptions options;
    std::string name;
    for (const std::string_view word : split(text, " ")) {
        if (starts_with(word, "--")) name = word;
        if (!word.empty()) options.given[name] = word == name ? "" : word;
    }
    return options;
}

Cases make_cases(const CaseOptions& options, Console& console) {
    const Kind kind = kind_of(options);
    check_combination(options, kind);
    Cases cases(1);
    cases[0].kind = kind;
    // Options of the data go last and so vary fastest, which keeps together the cases that share programs.
    for (const bool data : {false, true}) {
        for (const CaseOption& option : case_options()) {
            if (!option.applies_to(kind) || data != (option.effect == CaseOption::Effect::data)) continue;
            apply(option, options, cases);
            // A file may decide the key type, by which later options are checked.
            const bool type_is_known = option.name == "--key" || option.name == "--depth";
            if (type_is_known && !options.input_file().empty()) load_file(cases[0], options, console);
        }
    }
    return cases;
}

} // namespace glsort::tool
