#include "common/cases/case.hpp"

#include "common/cases/case_option.hpp"
#include "common/cases/records.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>

namespace glsort::support {
namespace {

void add_remarks(std::ostream& out, const Case& c) {
    if (c.cap && *c.cap != usual_cap(c.count)) out << " [cap " << *c.cap << ']';
    if (c.input && c.input_file.empty()) out << " [given input]";
    if (c.segments.layout == SegmentLayout::given)
        out << " [" << c.segments.offsets.size() << " given offsets]";
    if (c.depth.given_camera) out << " [given camera]";
}

std::string print_options(const Case& c, bool with_placement) {
    std::ostringstream out;
    for (const CaseOption& option : case_options()) {
        if (!option.applies_to(c.kind)) continue;
        if (option.effect == CaseOption::Effect::placement && !with_placement) continue;
        if (const auto value = option.show(c))
            out << ' ' << option.name << (value->empty() ? "" : " ") << *value;
    }
    add_remarks(out, c);
    return out.str().erase(0, 1);
}

} // namespace

void Case::use_input(Words words) {
    count = words.size() / element_words();
    input = std::make_shared<const Words>(std::move(words));
}

std::uint32_t Case::element_words() const {
    if (has_positions()) return 3;
    return kind == Kind::records ? record_kind(record_type).size / 4 : key_words(key_type);
}

std::uint32_t Case::value_words() const {
    if (write_indices || kind == Kind::depth || kind == Kind::function) return 1;
    return kind == Kind::keys ? value_size / 4 : 0;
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

std::string shell_quote(const std::string& argument) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("_-./:,+=").find(static_cast<char>(c)) != std::string::npos;
    };
    if (!argument.empty() && std::all_of(argument.begin(), argument.end(), is_plain)) return argument;
#ifdef _WIN32
    return '"' + argument + '"';
#else
    std::string quoted = "'";
    for (const char c : argument)
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
#endif
}

} // namespace glsort::support
