#include "common/io/ply_columns.hpp"

#include <algorithm>
#include <cmath>

namespace ply {
namespace {

template <class Named>
Column find_named(const std::vector<Named>& list, std::string_view name) {
    Column found;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (list[i].name != name) continue;
        if (found) throw Error("the header declares " + quote(name) + " twice");
        found = i;
    }
    return found;
}

} // namespace

const Element* find_element(const Header& header, std::string_view name) {
    const Column index = find_named(header.elements, name);
    return index ? &header.elements[*index] : nullptr;
}

Column find_column(const Element& element, std::string_view name) {
    const Column column = find_named(element.properties, name);
    if (column && element.properties[*column].length_type) {
        throw Error("the " + element.name + " property " + quote(name) + " is a list, not a number");
    }
    return column;
}

std::uint8_t to_byte(double fraction) {
    return fraction > 0 ? static_cast<std::uint8_t>(std::lround(std::min(fraction, 1.0) * 255)) : 0;
}

} // namespace ply
