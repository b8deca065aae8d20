// Counts with their nouns, for the console.
#pragma once

#include <cstdint>
#include <string>

namespace glsort::tool {

inline std::string dispatches(std::uint64_t count) {
    return std::to_string(count) + (count == 1 ? " dispatch" : " dispatches");
}

inline std::string findings(std::uint64_t count) {
    return std::to_string(count) + (count == 1 ? " finding" : " findings");
}

} // namespace glsort::tool
