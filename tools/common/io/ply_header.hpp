// What a PLY file declares.
#pragma once

#include "common/io/ply_input.hpp"

#include <optional>

namespace ply {

enum class Format { ascii, binary_little_endian, binary_big_endian };

struct Type {
    enum class Kind { signed_integer, unsigned_integer, real };
    Kind kind = Kind::real;
    std::size_t bytes = 4;
};

struct Property {
    std::string name;
    Type type;
    /// Set for a list.
    std::optional<Type> length_type;
};

struct Element {
    std::string name;
    std::uint64_t count = 0;
    std::vector<Property> properties;
};

struct Header {
    Format format = Format::ascii;
    std::vector<Element> elements;
    bool z_is_up = false;
};

/// Leaves `input` at the first byte of the data. Throws `Error`.
Header read_header(Input& input);

} // namespace ply
