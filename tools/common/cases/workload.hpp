// A case worked out on the CPU: each array as it is before the sort, and as it must be afterwards.
#pragma once

#include "common/cases/case.hpp"

namespace glsort::support {

/// The field of a description that an array is passed in. Traces and dumps store its name.
struct Role {
    std::string_view name;

    bool operator==(Role other) const { return name == other.name; }
    bool operator<(Role other) const { return name < other.name; }
};

inline std::string to_string(Role role) {
    return std::string(role.name);
}

/// More than one file names these roles. Each other role stands in its operation's file.
namespace roles {
inline constexpr Role keys{"keys"}, values{"values"}, records{"records"}, positions{"positions"},
    indices{"indices"}, visible_count{"visible_count"}, count_buffer{"count_buffer"},
    segment_offsets{"segment_offsets"}, segment_ends{"segment_ends"}, keys_out{"keys_out"},
    values_out{"values_out"}, offsets{"offsets"}, input{"input"}, output{"output"}, total{"total"},
    segment_count_buffer{"segment_count_buffer"}, scratch{"scratch"};
inline constexpr std::array<Role, 4> buffers{
    {{"buffers[0]"}, {"buffers[1]"}, {"buffers[2]"}, {"buffers[3]"}}};
inline constexpr std::array<Role, 3> targets{
    {{"arrays[0].target"}, {"arrays[1].target"}, {"arrays[2].target"}}};
} // namespace roles

/// What outputs hold before the sort.
inline constexpr std::uint32_t unwritten_word = 0xDEADBEEF;

inline constexpr std::uint32_t texture_unit = 3;

struct Array {
    Role role;
    std::uint32_t element_words = 1;
    Words before;
    /// Unset for an array that the sort only reads.
    std::optional<Words> after;

    [[nodiscard]] const Words& expected() const { return after ? *after : before; }
};

/// It needs no GL context, and serves any number of runs, paths and devices.
struct Workload {
    Case spec;
    /// Traces digest them in this order.
    std::vector<Array> arrays;
    Camera camera;
    /// The source of a comparator or a key function.
    std::string glsl;
    /// What the call reads that lies in no buffer: that GLSL's parameters, or the camera.
    Words parameters;
    /// If there are any, that GLSL samples these at `texture_unit`.
    Words texels;

    void add_input(Role role, Words words, std::uint32_t element_words = 1);
    /// The rest of its `size` words stay unwritten.
    void add_output(Role role, Words written, std::uint64_t size, std::uint32_t element_words = 1);

    /// Null if the case has no such array.
    [[nodiscard]] const Array* find(Role role) const;
    [[nodiscard]] bool has(Role role) const { return find(role) != nullptr; }
    /// Throws if it has none.
    [[nodiscard]] const Array& at(Role role) const;
};

Workload make_workload(const Case& c);
/// It has every array that the case has, but no elements, so it describes the kind of call at little cost.
Workload make_empty_workload(Case c);

/// The case's given input, or else its generated keys, up to its capacity.
Words input_of(const Case& c);

struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// Adds the offsets, the ends and the number of segments that the case has.
void add_segment_arrays(Workload& work);
/// The number of segments, or its cap.
std::uint64_t segment_count_of(const Workload& work);
/// The segments that count, in the caller's order and within the live count. Without segments, the whole
/// array is the only one.
std::vector<Span> given_segments(const Workload& work);
/// Those that are not empty, rising.
std::vector<Span> segments_of(const Workload& work);
/// Rising offsets, between which lie those and the gaps.
Words offsets_of(const std::vector<Span>& segments);

} // namespace glsort::support
