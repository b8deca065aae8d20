// Converts each struct of glsort.h to its C++ counterpart, field by field as table.hpp lists them.
#pragma once

#include "api/table.hpp"
#include "base/message.hpp"

#include <glsort/glsort.h>
#include <glsort/glsort.hpp>

#include <cstring>

namespace glsort::detail {

template <class CStruct>
Status check_struct(const CStruct* c, const char* name, const char* initialiser) {
    if (c == nullptr) return failure(StatusCode::invalid_argument, "the ", name, " is NULL");
    if (c->struct_size == sizeof(CStruct)) return {};
    return failure(StatusCode::invalid_argument, name, ".struct_size is ", c->struct_size, ", not ",
                   sizeof(CStruct), ": start the struct from ", initialiser,
                   ", and compile against the glsort.h of version ", version());
}

/// Converts a Comparator or a KeyFunction to its C counterpart, or back.
template <class To, class From>
To same_handle(const From& from) noexcept {
    static_assert(std::is_trivially_copyable_v<To> && std::is_trivially_copyable_v<From> &&
                  sizeof(Handle) <= sizeof(To) && sizeof(Handle) <= sizeof(From));
    To to{};
    std::memcpy(static_cast<void*>(&to), &from, sizeof(Handle));
    return to;
}

// ---- One field ----

template <class From, class To>
void copy_field(const From& from, To& to) {
    if constexpr (std::is_base_of_v<Handle, From> || std::is_base_of_v<Handle, To>) {
        to = same_handle<To>(from);
    } else if constexpr (std::is_enum_v<To> || std::is_same_v<To, bool>) {
        // Enumerators have the same numbers in C, and the operation refuses a number that names none.
        to = static_cast<To>(from);
    } else {
        static_assert(std::is_same_v<From, To>, "a field has different types in C and C++");
        to = from;
    }
}

inline void copy_field(const glsort_buffer_ref& from, BufferRef& to) {
    to = {from.buffer, from.offset, from.size};
}

template <class From, class To, std::size_t size>
void copy_field(const From (&from)[size], std::array<To, size>& to) {
    for (std::size_t i = 0; i < size; ++i)
        copy_field(from[i], to[i]);
}

// These pointers cannot be copied alone. `copy_source` sets the source, and c_api.cpp the arrays and the log.
inline void copy_field(const char*, std::string_view&) {}
inline void copy_field(const glsort_gather_array*, const GatherArray*&) {}
inline void copy_field(decltype(glsort_options::log), decltype(Options::log)&) {}

using GatherArrays = std::array<GatherArray, max_gather_arrays>;

/// Returns null if the arrays are missing or too many, which the operation then refuses.
inline const GatherArray* copy_arrays(const glsort_gather_desc& c, GatherArrays& storage) {
    if (c.arrays == nullptr || c.array_count > storage.size()) return nullptr;
    for (std::size_t i = 0; i < c.array_count; ++i) {
        auto& [source, target, element_size] = storage[i];
        copy_field(c.arrays[i].source, source);
        copy_field(c.arrays[i].target, target);
        copy_field(c.arrays[i].element_size, element_size);
    }
    return storage.data();
}

/// A C source is a pointer and a size, of which 0 means that the text ends in a NUL.
template <class CStruct, class Struct>
void copy_source(const CStruct& c, Struct& cpp) {
    if constexpr (std::is_same_v<Struct, ComparatorDesc> || std::is_same_v<Struct, KeyFunctionDesc>) {
        if (c.source != nullptr)
            cpp.source = {c.source, c.source_size != 0 ? c.source_size : std::strlen(c.source)};
    }
}

// ---- Result<Struct> to_cpp(const CStruct*), for each struct ----

#define GLSORT_NAME(field) field
#define GLSORT_COPY(field) copy_field(c->field, cpp.field)

// The last arguments are the fields that only C has. The structured bindings do nothing, but they compile
// only if the table lists as many fields as each struct has.
#define GLSORT_DEFINE_TO_CPP(Struct, CStruct, NAME, ...)                                                     \
    inline Result<Struct> to_cpp(const CStruct* c) {                                                         \
        if (Status status = check_struct(c, #CStruct, #NAME "_INIT"); !status) return status;                \
        Struct cpp;                                                                                          \
        { [[maybe_unused]] const auto& [__VA_ARGS__, NAME##_FIELDS(GLSORT_NAME)] = *c; }                     \
        { [[maybe_unused]] const auto& [NAME##_FIELDS(GLSORT_NAME)] = cpp; }                                 \
        NAME##_FIELDS(GLSORT_COPY);                                                                          \
        copy_source(*c, cpp);                                                                                \
        return cpp;                                                                                          \
    }
#define GLSORT_DEFINE_DESC_TO_CPP(Desc, member, CDesc, NAME, ...)                                            \
    GLSORT_DEFINE_TO_CPP(Desc, CDesc, NAME, struct_size)

GLSORT_OPERATIONS(GLSORT_DEFINE_DESC_TO_CPP)
GLSORT_DEFINE_TO_CPP(Options, glsort_options, GLSORT_OPTIONS, struct_size)
GLSORT_DEFINE_TO_CPP(ComparatorDesc, glsort_comparator_desc, GLSORT_COMPARATOR_DESC, struct_size, source_size)
GLSORT_DEFINE_TO_CPP(KeyFunctionDesc, glsort_key_function_desc, GLSORT_KEY_FUNCTION_DESC, struct_size,
                     source_size)

} // namespace glsort::detail
