// Reads a step by the names that its shader uses. An unknown name throws, so that a rename cannot turn a
// check off unnoticed. The library never throws, so only tools and tests include this.
#pragma once

#include "plan/step.hpp"

#include <optional>
#include <stdexcept>
#include <string>

namespace glsort::detail {

[[noreturn]] inline void throw_unknown(const Step& step, const char* what, Name name) {
    throw std::logic_error(std::string(step.kernel.file.c_str()) + " has no " + what + " " + name.c_str());
}

/// For a parameter that only some of the kernels in question have.
inline std::optional<std::uint32_t> find_parameter(const Step& step, Name name) {
    for (std::size_t index = 0; index < step.kernel.parameters.size(); ++index) {
        if (step.kernel.parameters[index] == name) return step.parameters[index];
    }
    return std::nullopt;
}

inline std::uint32_t parameter_of(const Step& step, Name name) {
    if (const std::optional<std::uint32_t> value = find_parameter(step, name)) return *value;
    throw_unknown(step, "parameter", name);
}

inline std::uint32_t define_of(const Step& step, Name name) {
    for (const Define& define : step.kernel.defines) {
        if (define.name == name) return define.value;
    }
    throw_unknown(step, "define", name);
}

inline Access access_of(const Step& step, Name name) {
    for (std::size_t index = 0; index < step.kernel.arrays.size(); ++index) {
        if (step.kernel.arrays[index].name == name) return step.accesses[index];
    }
    throw_unknown(step, "array", name);
}

} // namespace glsort::detail
