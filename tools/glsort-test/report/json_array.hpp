#pragma once

namespace glsort::tool {

/// `convert` returns one of nlohmann's JSON types, and the array is of the same one.
template <class Items, class Convert>
auto array_of(const Items& items, Convert convert) {
    auto array = decltype(convert(*items.begin()))::array();
    for (const auto& item : items)
        array.push_back(convert(item));
    return array;
}

} // namespace glsort::tool
