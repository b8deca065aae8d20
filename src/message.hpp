// Builds messages without iostreams or the locale.
#pragma once

#include <glsort/status.hpp>

#include <string>
#include <type_traits>

namespace glsort::detail {

template <class Part>
void append(std::string& text, const Part& part) {
    if constexpr (std::is_arithmetic_v<Part>) {
        text += std::to_string(part);
    } else {
        text += part;
    }
}

template <class... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    (append(text, parts), ...);
    return text;
}

template <class... Parts>
Status failure(StatusCode code, const Parts&... parts) {
    return {code, concat(parts...)};
}

} // namespace glsort::detail
