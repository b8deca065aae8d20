#include "report/markup.hpp"

#include "common/io/text.hpp"

#include <new>
#include <sstream>

namespace glsort::tool {
namespace {

// pugixml tells of a failed allocation only by its result.
void require(bool allocated) {
    if (!allocated) throw std::bad_alloc();
}

} // namespace

Element Element::add(const char* tag, std::string_view text) const {
    const pugi::xml_node child = pugi::xml_node(node_).append_child(tag);
    require(!child.empty());
    return Element(child).write(text);
}

Element Element::set(const char* attribute, std::string_view value) const {
    require(pugi::xml_node(node_).append_attribute(attribute).set_value(printable(value, "\n\t").c_str()));
    return *this;
}

Element Element::write(std::string_view text) const {
    if (!text.empty())
        require(
            pugi::xml_node(node_).append_child(pugi::node_pcdata).set_value(printable(text, "\n\t").c_str()));
    return *this;
}

std::string to_string(const pugi::xml_document& document, unsigned format) {
    std::ostringstream out;
    document.print(out, "  ", format);
    require(!out.fail());
    return out.str();
}

} // namespace glsort::tool
