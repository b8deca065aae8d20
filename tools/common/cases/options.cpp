// Turns options into cases, and cases back into options.
#include "common/cases/operation.hpp"
#include "common/io/input_error.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

namespace glsort::support {
namespace {

using tool::InputError;
using Cases = std::vector<Case>;

std::string selector_of(const Operation& operation) {
    return std::string("--") + operation.name;
}

bool has_option(const Operation& operation, const std::string& name) {
    const OptionRows& options = options_of(operation);
    return std::any_of(options.begin(), options.end(),
                       [&](const CaseOption& option) { return option.name == name; });
}

// An option that would be ignored is refused, so that a pass never claims more than was tried.
void refuse_stranger(const std::string& name, const Operation& chosen) {
    Names owners;
    for (const Operation* owner : operations::all()) {
        if (!has_option(*owner, name)) continue;
        if (owner == &operations::keys || name == selector_of(*owner)) break;
        owners.push_back(selector_of(*owner));
    }
    if (!owners.empty()) throw InputError(name + " needs " + join(owners, " or "));
    throw InputError(name + " cannot be used with " + selector_of(chosen));
}

// Replaces each case by one for each value that the option was given.
void apply(const CaseOption& option, const GivenOptions& given, Cases& cases) {
    const auto found = given.find(option.name);
    if (found == given.end() && option.usual.empty()) return;
    const std::string text = found != given.end() ? found->second : option.usual;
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
                tool::refuse_value(option.name, value, wanted);
            product.push_back(c);
        }
    }
    cases = std::move(product);
}

void add_remarks(std::ostream& out, const Case& c) {
    if (c.cap && *c.cap != usual_cap(c.count)) out << " [cap " << *c.cap << ']';
    if (c.input && c.input_file.empty()) out << " [given input]";
    if (c.segments.layout == SegmentLayout::given)
        out << " [" << c.segments.offsets.size() << " given offsets]";
    if (c.given_camera) out << " [given camera]";
}

std::string print_options(const Case& c, bool with_placement) {
    std::ostringstream out;
    for (const CaseOption& option : options_of(*c.operation)) {
        if (option.effect == CaseOption::Effect::placement && !with_placement) continue;
        if (const auto value = option.show(c))
            out << ' ' << option.name << (value->empty() ? "" : " ") << *value;
    }
    add_remarks(out, c);
    return out.str().erase(0, 1);
}

} // namespace

std::string text_of(const ReportValue& value) {
    if (const auto* number = std::get_if<std::uint64_t>(&value)) return std::to_string(*number);
    if (const auto* amount = std::get_if<float>(&value)) return fmt::format("{:.9g}", *amount);
    return std::get<std::string>(value);
}

std::optional<float> rows::to_amount(const std::string& text) {
    char* end = nullptr;
    const float value = std::strtof(text.c_str(), &end);
    return *end == '\0' && std::isfinite(value) && value >= 0 ? std::optional(value) : std::nullopt;
}

CaseOption& CaseOption::reported_as(const std::string& field) {
    return reported_by([field, old = report](const Case& c) {
        return ReportFields{{field, old(c)[0].second}};
    });
}

CaseOption& CaseOption::always_shown() {
    return shown_by([value = report](const Case& c) { return text_of(value(c)[0].second); });
}

CaseOption& CaseOption::checked(const char* (*problem)(Case&)) {
    return set(read, [old = read, problem](Case& c, const std::string& text) {
        const std::string wanted = old(c, text);
        return wanted.empty() ? std::string(problem(c)) : wanted;
    });
}

Cases cases_from(const GivenOptions& given, const std::function<void(Case&)>& read_input) {
    Cases cases(1);
    for (const Operation* operation : operations::all()) {
        if (given.count(selector_of(*operation)) != 0) cases[0].operation = operation;
    }
    const Operation& operation = *cases[0].operation;
    for (const auto& option : given) {
        if (!has_option(operation, option.first)) refuse_stranger(option.first, operation);
    }
    // Options of the data go last and so vary fastest, which keeps together the cases that share programs.
    for (const bool data : {false, true}) {
        for (const CaseOption& option : options_of(operation)) {
            if (data != (option.effect == CaseOption::Effect::data)) continue;
            apply(option, given, cases);
            // The first option is --key, if there is one. A file may decide the type that later ones depend
            // on.
            if (read_input && &option == &options_of(operation).front()) read_input(cases[0]);
        }
    }
    return cases;
}

Case case_from(const std::string& options, std::uint64_t count) {
    GivenOptions given;
    std::string name;
    for (const std::string_view word : split(options, " ")) {
        if (starts_with(word, "--")) name = word;
        if (!word.empty()) given[name] = word == name ? "" : word;
    }
    return with_count(cases_from(given).front(), count);
}

std::string to_options(const Case& c) {
    return print_options(c, true);
}

std::string defining_options(Case c) {
    c.input.reset();
    c.input_file.clear();
    if (c.cap) c.cap = usual_cap(c.count);
    return print_options(c, false);
}

std::string describe(const Case& c) {
    const std::string options = to_options(c);
    return "--sizes " + std::to_string(c.count) + (options.empty() ? "" : " ") + options;
}

} // namespace glsort::support
