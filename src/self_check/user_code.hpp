// The self-check's comparator and key function, which read a buffer and a parameter as a user's may.
#pragma once

#include "base/message.hpp"
#include "glsl/record_decoder.hpp"
#include "glsl/source.hpp"
#include "plan/user_facts.hpp"

namespace glsort::detail {

/// A trial comparator's id is the number of words in its record. The key functions for one word and for two
/// follow.
inline constexpr std::uint32_t last_trial_comparator = 64;
inline constexpr std::uint32_t last_trial_code = last_trial_comparator + 2;

inline UserFacts trial_comparator_facts(std::uint32_t record_words) {
    return {record_words, record_words, std::nullopt, {true}, sizeof(std::uint32_t)};
}

inline UserFacts trial_key_function_facts(std::uint32_t key_words) {
    const KeyType type = key_words == 1 ? KeyType::u32 : KeyType::u64;
    return {last_trial_comparator + key_words, 0, type, {true}, sizeof(std::uint32_t)};
}

inline UserSource trial_comparator(std::uint32_t record_words) {
    constexpr std::uint32_t gl_unsigned_int = 0x1405;
    return comparator_source(
        concat("struct Record { uint words[", record_words, "]; };\n",
               "layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Flip { uint flip; };\n",
               "layout(std140, binding = GLSORT_PARAMETERS) uniform Mask { uint mask; };\n",
               "uint key(Record r) { return (r.words[", record_words - 1, "] ^ flip) & mask; }\n",
               "bool less(Record a, Record b) { return key(a) < key(b); }\n"),
        record_decoder({{".words[0]", gl_unsigned_int, 0, record_words, 4}}));
}

inline UserSource trial_key_function(std::uint32_t key_words) {
    const char* type = key_words == 1 ? "uint" : "uvec2";
    return key_function_source(
        concat("layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Keys { ", type, " keys[]; };\n",
               "layout(std140, binding = GLSORT_PARAMETERS) uniform Period { uint period; };\n",
               "bool key(uint element, out ", type,
               " k) { k = keys[element]; return element % period != 0u; }\n"),
        type);
}

} // namespace glsort::detail
