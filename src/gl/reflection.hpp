// Learns from the driver which blocks and samplers a user's GLSL reads, and how a comparator lays out its
// Record.
#pragma once

#include "gl/functions.hpp"
#include "plan/user_facts.hpp"

namespace glsort::detail::gl {

struct Reflection {
    UserFacts facts;
    std::string decoder;
};

/// `program` is merge_sort/layout_probe.comp, linked with the comparator.
Result<Reflection> reflect_comparator(const Functions& gl, Uint program, std::uint32_t record_size);
/// `program` is ops/computed/probe.comp, linked with the key function.
Result<UserFacts> reflect_key_function(const Functions& gl, Uint program);

} // namespace glsort::detail::gl
