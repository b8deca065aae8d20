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

// These pointers cannot be copied alone. `finish` sets the source, and c_api.cpp the arrays and the log.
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

// ---- Zeros that stood for the default in 0.2 ----
// They are refused, because a rebuilt program that still sets one would silently get another result.

inline Status check_limit(std::uint64_t limit) {
    if (limit != 0) return {};
    return {StatusCode::invalid_argument, "limit is 0, which meant no limit before glsort 0.3: use "
                                          "GLSORT_NO_LIMIT for that, or a count of 0 to write nothing"};
}

inline Status check_not_empty(const char* name, const BufferRef& range, std::uint64_t count) {
    if (range.buffer == 0 || range.size != 0 || count == 0) return {};
    return failure(StatusCode::buffer_too_small, name,
                   ".size is 0, which is an empty range since glsort 0.3: use GLSORT_TO_THE_END");
}

// ---- What a struct needs after its fields are copied ----

template <class CStruct, class Struct>
Status finish(const CStruct& c, Struct& cpp) {
    if constexpr (std::is_same_v<Struct, ComparatorDesc> || std::is_same_v<Struct, KeyFunctionDesc>) {
        if (c.source == nullptr) return {};
        cpp.source = {c.source, c.source_size != 0 ? c.source_size : std::strlen(c.source)};
    }
    return {};
}

inline Status finish(const glsort_sort_desc&, SortDesc& desc) {
    if (Status s = check_not_empty("keys_out", desc.keys_out, desc.count); !s) return s;
    if (Status s = check_not_empty("values_out", desc.values_out, desc.count); !s) return s;
    if (Status s = check_not_empty("segment_ends", desc.segment_ends, desc.segment_count); !s) return s;
    return check_limit(desc.limit);
}

inline Status finish(const glsort_depth_sort_desc&, DepthSortDesc& desc) {
    if (Status s = check_not_empty("transforms", desc.transforms, desc.count); !s) return s;
    if (Status s = check_not_empty("transform_indices", desc.transform_indices, desc.count); !s) return s;
    if (Status s = check_not_empty("radii", desc.radii, desc.count); !s) return s;
    return check_limit(desc.limit);
}

inline Status finish(const glsort_computed_sort_desc&, ComputedSortDesc& desc) {
    return check_limit(desc.limit);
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
        if (Status status = finish(*c, cpp); !status) return status;                                         \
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
