// One compiled variant of one shader. Its GLSL interface is written from these names: see glsl/source.hpp.
#pragma once

#include "base/fixed_list.hpp"
#include "plan/shape.hpp"

#include <algorithm>
#include <cstring>

namespace glsort::detail {

/// The storage bindings that sorts may change, from 0. The last are for a user's own GLSL, if it has any.
inline constexpr std::uint32_t binding_count = 7;
constexpr std::uint32_t first_user_binding(std::uint32_t user_buffers) {
    return binding_count - user_buffers;
}
/// One more storage binding is always put back. engine/loop_cap.hpp explains it.
inline constexpr std::uint32_t loop_cap_binding = binding_count;
/// The uniform binding of a user's parameters.
inline constexpr std::uint32_t user_parameter_binding = 0;
inline constexpr std::uint32_t max_rows = 16;

/// A string literal.
class Name {
public:
    Name(const char* text = "") : text_(text) {}

    [[nodiscard]] const char* c_str() const { return text_; }
    friend bool operator==(Name a, Name b) {
        return a.text_ == b.text_ || (*a.text_ == *b.text_ && std::strcmp(a.text_, b.text_) == 0);
    }
    friend bool operator!=(Name a, Name b) { return !(a == b); }

private:
    const char* text_;
};

struct Define {
    Name name;
    std::uint32_t value = 0;
    /// If this is off, the value is a plain integer, as #if and layout qualifiers need.
    bool is_uint = false;

    bool operator==(const Define& other) const { return value == other.value && name == other.name; }
};

/// Words in a buffer that a kernel uses.
struct ArrayName {
    enum class Kind : std::uint8_t {
        block, ///< It has a binding of its own.
        temp,  ///< It is a part of the temporary storage, all of which shares one binding.
        user,  ///< The user's GLSL declares its block.
    };
    Name name;
    Kind kind = Kind::block;

    bool operator==(const ArrayName& other) const { return kind == other.kind && name == other.name; }
};

struct Kernel {
    /// The path under shaders/.
    Name file;
    /// A file that comes before it and defines `load_key_of` and `finish_key`, or none.
    Name key_loader;
    Shape shape;
    bool uses_subgroups = false;
    /// Whether its groups read what others of the same dispatch have written, in any of its arrays.
    bool is_coherent = false;
    /// The user's GLSL that it is compiled with, or 0.
    std::uint64_t user_code = 0;
    FixedList<Define, 21> defines;
    FixedList<Name, 44> parameters;
    FixedList<ArrayName, 16> arrays;
    /// The most uvec4 that follow the parameters, for matrices and lists.
    std::uint32_t rows = 0;

    /// How many of the arrays before `end` are of this kind.
    [[nodiscard]] std::uint32_t count(ArrayName::Kind kind, std::size_t end) const {
        const auto is_of_kind = [kind](const ArrayName& each) { return each.kind == kind; };
        return static_cast<std::uint32_t>(std::count_if(arrays.begin(), arrays.begin() + end, is_of_kind));
    }

    /// Blocks take the bindings from 0 in their order, and the temporary storage the next one.
    [[nodiscard]] std::uint32_t binding_of(std::size_t array) const {
        const ArrayName::Kind kind = arrays[array].kind;
        if (kind == ArrayName::Kind::user)
            return first_user_binding(count(kind, arrays.size())) + count(kind, array);
        return count(ArrayName::Kind::block, kind == ArrayName::Kind::block ? array : arrays.size());
    }

    /// A bit for each storage binding that it uses.
    [[nodiscard]] std::uint32_t bindings() const {
        const std::uint32_t blocks = count(ArrayName::Kind::block, arrays.size());
        const std::uint32_t users = count(ArrayName::Kind::user, arrays.size());
        const std::uint32_t own = blocks + (blocks + users < arrays.size() ? 1 : 0);
        return ((1U << own) - 1) | ((1U << users) - 1) << first_user_binding(users);
    }

    /// The uniform array holds a word for each array's start in its binding, then the parameters, then the
    /// rows.
    [[nodiscard]] std::uint32_t first_row() const {
        return static_cast<std::uint32_t>(arrays.size() + parameters.size() + 3) / 4;
    }
};

inline bool operator==(const Kernel& a, const Kernel& b) {
    const auto same = [](const auto& one, const auto& other) {
        return std::equal(one.begin(), one.end(), other.begin(), other.end());
    };
    return a.shape.group_size == b.shape.group_size && a.shape.items == b.shape.items &&
           a.user_code == b.user_code && a.uses_subgroups == b.uses_subgroups &&
           a.is_coherent == b.is_coherent && a.rows == b.rows && a.file == b.file &&
           a.key_loader == b.key_loader && same(a.defines, b.defines) && same(a.parameters, b.parameters) &&
           same(a.arrays, b.arrays);
}

} // namespace glsort::detail
