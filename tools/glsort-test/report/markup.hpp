// Builds XML, HTML and SVG from text of any bytes.
#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>

namespace glsort::tool {

/// An element of a pugi::xml_document. All text goes through `printable`, since XML cannot hold every byte.
class Element {
public:
    explicit Element(pugi::xml_node node) : node_(node) {}

    /// Appends a child, and returns it.
    Element add(const char* tag, std::string_view text = "") const;
    /// These two return this element.
    Element set(const char* attribute, std::string_view value) const;
    Element write(std::string_view text) const;

private:
    pugi::xml_node node_;
};

/// The text has no XML declaration. `format` holds bits of pugi::format_*.
std::string to_string(const pugi::xml_document& document, unsigned format);

} // namespace glsort::tool
