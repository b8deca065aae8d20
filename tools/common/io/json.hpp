// Helpers for writing either of nlohmann's JSON types.
#pragma once

#include <string>

namespace glsort::tool {

/// `convert` returns one of nlohmann's JSON types, and the array is of the same one.
template <class Items, class Convert>
auto array_of(const Items& items, Convert convert) {
    auto array = decltype(convert(*items.begin()))::array();
    for (const auto& item : items)
        array.push_back(convert(item));
    return array;
}

/// An indent of -1 gives one line. Driver strings and file names need not be UTF-8, so bad bytes are
/// replaced.
template <class Json>
std::string to_text(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace glsort::tool
