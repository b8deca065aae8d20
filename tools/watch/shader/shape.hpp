// Where the parts of a variable lie. A buffer's unit is the byte. Shared memory has no layout that GL shows,
// so there each scalar takes one unit, a cell.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace glsort::watch {

struct Span {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};

struct Shape {
    /// A matrix is an array of vectors.
    enum class Kind { scalar, vector, array, structure };

    Kind kind = Kind::scalar;
    /// Of a scalar or a structure's members.
    std::uint32_t size = 0;
    /// Of a vector or an array. An array that ends with the bound range has length 0.
    std::uint32_t length = 0;
    std::uint32_t stride = 0;
    /// A structure's members, or the one element.
    std::vector<Shape> parts{};
    /// As a member of a structure.
    std::string name{};
    std::uint32_t offset = 0;
    bool is_coherent = false;

    [[nodiscard]] bool is_open_array() const { return kind == Kind::array && length == 0; }
    /// The end of the last scalar.
    [[nodiscard]] std::uint32_t extent() const;
    /// Appends what the scalars cover, without the padding.
    void add_spans(std::uint32_t at, std::vector<Span>& spans) const;
    /// The same for the members of structures that have none of these names.
    void add_spans_except(const std::set<std::string>& names, std::uint32_t at,
                          std::vector<Span>& spans) const;
    /// The way down to the scalar at this offset, such as "[17].position.x".
    [[nodiscard]] std::string path_to(std::uint32_t at) const;
};

} // namespace glsort::watch
