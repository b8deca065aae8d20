// Finds elements and properties by name.
#pragma once

#include "common/io/ply.hpp"
#include "common/io/ply_header.hpp"

namespace ply {

using Column = std::optional<std::size_t>;
template <std::size_t count>
using Columns = std::optional<std::array<std::size_t, count>>;

/// These throw `Error` if a name is declared twice, or a property is a list.
const Element* find_element(const Header& header, std::string_view name);
Column find_column(const Element& element, std::string_view name);

/// All of them, or none.
template <class... Names>
Columns<sizeof...(Names)> find_columns(const Element& element, const Names&... names) {
    if (!(find_column(element, names) && ...)) return std::nullopt;
    return {{*find_column(element, names)...}};
}

/// Clamps to the range from 0 to 1 first.
std::uint8_t to_byte(double fraction);

} // namespace ply
