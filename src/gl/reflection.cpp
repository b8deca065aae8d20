#include "gl/reflection.hpp"

#include "base/message.hpp"
#include "glsl/record_decoder.hpp"
#include "plan/kernel.hpp"

#include <algorithm>
#include <map>

namespace glsort::detail::gl {
namespace {

enum class Interface : Enum {
    uniforms = 0x92E1,
    uniform_blocks = 0x92E2,
    buffer_variables = 0x92E5,
    storage_blocks = 0x92E6,
};

enum class Property : Enum {
    name_length = 0x92F9,
    type = 0x92FA,
    array_size = 0x92FB,
    offset = 0x92FC,
    block_index = 0x92FD,
    array_stride = 0x92FE,
    matrix_stride = 0x92FF,
    row_major = 0x9300,
    binding = 0x9302,
    location = 0x930E,
};

constexpr Enum active_resources = 0x92F5;

struct Resource {
    const Functions& gl;
    Uint program;
    Interface among;
    Uint index;

    [[nodiscard]] std::uint32_t get(Property property) const {
        const auto what = static_cast<Enum>(property);
        Int value = 0;
        gl.GetProgramResourceiv(program, static_cast<Enum>(among), index, 1, &what, 1, nullptr, &value);
        return static_cast<std::uint32_t>(value);
    }
    [[nodiscard]] std::string name() const {
        std::string text(get(Property::name_length) + 1, '\0');
        Int length = 0;
        gl.GetProgramResourceName(program, static_cast<Enum>(among), index, static_cast<Int>(text.size()),
                                  &length, text.data());
        return text.substr(0, static_cast<std::size_t>(length));
    }
    [[nodiscard]] Member member(std::string path) const {
        return {std::move(path),
                get(Property::type),
                get(Property::offset),
                std::max(get(Property::array_size), 1U),
                get(Property::array_stride),
                get(Property::matrix_stride),
                get(Property::row_major) != 0};
    }
};

std::vector<Resource> resources(const Functions& gl, Uint program, Interface among) {
    Int count = 0;
    gl.GetProgramInterfaceiv(program, static_cast<Enum>(among), active_resources, &count);
    std::vector<Resource> all;
    for (Uint index = 0; index < static_cast<Uint>(count); ++index)
        all.push_back({gl, program, among, index});
    return all;
}

Status reflect_record(const Functions& gl, Uint program, std::uint32_t record_size, Reflection& reflection) {
    constexpr std::string_view first = "glsort_first_record";
    std::vector<Member> members;
    std::uint32_t stride = UINT32_MAX;
    for (const Resource& variable : resources(gl, program, Interface::buffer_variables)) {
        const std::string name = variable.name();
        if (starts_with(name, "glsort_second_record"))
            stride = std::min(stride, variable.get(Property::offset));
        if (!starts_with(name, first)) continue;
        members.push_back(variable.member(name.substr(first.size())));
        if (!end_of(members.back())) {
            return failure(StatusCode::invalid_argument, "source: Record", members.back().path,
                           " is not made of 32-bit or 64-bit scalars: pack it into a uint");
        }
    }
    if (stride != record_size) {
        return failure(StatusCode::invalid_argument, "record_size is ", record_size, ", but Record takes ",
                       stride,
                       " bytes in a std430 array. Make the two agree. A vec3 is aligned to 16 bytes, ",
                       "so write three floats for a packed one");
    }
    // Drivers list members in any order, and the text is a program's key in the cache.
    std::sort(members.begin(), members.end(),
              [](const Member& a, const Member& b) { return a.offset < b.offset; });
    reflection.facts.record_words = record_size / 4;
    reflection.decoder = record_decoder(members);
    return {};
}

// Every listed block counts as read: Mesa 22.3 reports some that the shader reads as not referenced.
Status reflect_buffers(const Functions& gl, Uint program, std::uint32_t buffers, UserFacts& facts) {
    std::uint32_t blocks = 0;
    for (const Resource& block : resources(gl, program, Interface::storage_blocks)) {
        const std::string name = block.name();
        if (starts_with(name, "glsort_")) continue;
        const std::uint32_t which = block.get(Property::binding) - first_user_binding(buffers);
        if (which >= buffers) {
            return failure(StatusCode::invalid_argument, "source: the buffer block ", name,
                           " needs a binding from `binding = GLSORT_BUFFER_0` to GLSORT_BUFFER_",
                           buffers - 1);
        }
        // The library's own blocks would not fit beside more on every device.
        if (++blocks > key_function_buffers && buffers == key_function_buffers) {
            return failure(StatusCode::invalid_argument, "source: the buffer block ", name,
                           " is one more than the ", buffers,
                           " that a key function may have: join two of them");
        }
        facts.reads_buffer[which] = true;
    }
    return {};
}

bool is_sampler(Enum type) {
    // GL numbers them in groups: the first kinds, arrays and buffers, those of integers, cube map arrays,
    // multisampled ones, and external images.
    constexpr std::array<std::pair<Enum, Enum>, 6> groups{{{0x8B5D, 0x8B64},
                                                           {0x8DC0, 0x8DC5},
                                                           {0x8DC9, 0x8DD8},
                                                           {0x900C, 0x900F},
                                                           {0x9108, 0x910D},
                                                           {0x8D66, 0x8D66}}};
    return std::any_of(groups.begin(), groups.end(),
                       [type](auto group) { return type >= group.first && type <= group.second; });
}

/// GL would refuse every dispatch of a program that reads one texture unit as two types.
Status note_units(const Resource& sampler, std::map<Int, Enum>& type_of_unit) {
    const Enum type = sampler.get(Property::type);
    Int first = 0;
    sampler.gl.GetUniformiv(sampler.program, static_cast<Int>(sampler.get(Property::location)), &first);
    for (Int unit = first; unit < first + static_cast<Int>(sampler.get(Property::array_size)); ++unit) {
        if (type_of_unit.emplace(unit, type).first->second == type) continue;
        return failure(StatusCode::invalid_argument, "source: the sampler ", sampler.name(),
                       " shares texture unit ", unit,
                       " with one of another type: give each its own `layout(binding = N)`");
    }
    return {};
}

Status reflect_uniforms(const Functions& gl, Uint program, UserFacts& facts) {
    std::map<Int, Enum> type_of_unit;
    for (const Resource& uniform : resources(gl, program, Interface::uniforms)) {
        const std::string name = uniform.name();
        if (starts_with(name, "glsort_")) continue;
        if (is_sampler(uniform.get(Property::type)) && uniform.get(Property::block_index) == UINT32_MAX) {
            facts.has_samplers = true;
            if (Status status = note_units(uniform, type_of_unit); !status) return status;
            continue;
        }
        const Resource block{gl, program, Interface::uniform_blocks, uniform.get(Property::block_index)};
        const bool in_block = block.index != UINT32_MAX;
        const std::optional<std::uint32_t> end = end_of(uniform.member(""));
        if (!in_block || !end || block.get(Property::binding) != user_parameter_binding) {
            return failure(StatusCode::invalid_argument, "source: nothing would set the uniform ", name,
                           ". Put plain data in a uniform block with `binding = GLSORT_PARAMETERS`, and read "
                           "a texture through a sampler");
        }
        facts.parameter_bytes = std::max(facts.parameter_bytes, *end);
    }
    if (facts.parameter_bytes <= max_parameter_bytes) return {};
    return failure(StatusCode::invalid_argument, "source: the parameter block takes ", facts.parameter_bytes,
                   " bytes, and the limit is ", max_parameter_bytes, ": move large data to GLSORT_BUFFER_0");
}

} // namespace

Result<Reflection> reflect_comparator(const Functions& gl, Uint program, std::uint32_t record_size) {
    Reflection reflection;
    if (Status status = reflect_record(gl, program, record_size, reflection); !status) return status;
    if (Status status = reflect_buffers(gl, program, comparator_buffers, reflection.facts); !status)
        return status;
    if (Status status = reflect_uniforms(gl, program, reflection.facts); !status) return status;
    return reflection;
}

Result<UserFacts> reflect_key_function(const Functions& gl, Uint program) {
    UserFacts facts;
    if (Status status = reflect_buffers(gl, program, key_function_buffers, facts); !status) return status;
    if (Status status = reflect_uniforms(gl, program, facts); !status) return status;
    return facts;
}

} // namespace glsort::detail::gl
