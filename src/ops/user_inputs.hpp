// What a comparator or a key function reads: the caller's buffers, and a block of parameters.
#pragma once

#include "ops/operation.hpp"

namespace glsort::detail {

inline constexpr std::array user_buffer_names{"buffers[0]", "buffers[1]", "buffers[2]", "buffers[3]"};

template <class Desc>
Status check_parameters(const Desc& desc, const UserFacts& code) {
    if (desc.parameters_size > max_parameter_bytes) {
        return invalid("parameters_size is ", desc.parameters_size, ": use at most ", max_parameter_bytes,
                       " bytes, and `buffers` for more");
    }
    if (desc.parameters == nullptr && desc.parameters_size != 0) {
        return invalid("parameters is null, but parameters_size is ", desc.parameters_size,
                       ": set both or neither");
    }
    if (desc.parameters_size != 0 && code.parameter_bytes > desc.parameters_size) {
        return invalid("parameters_size is ", desc.parameters_size,
                       ", but the block at GLSORT_PARAMETERS takes ", code.parameter_bytes,
                       " bytes: pass the whole block in std140 layout");
    }
    return {};
}

/// Returns an operand for each of the description's buffers, or none where the GLSL does not read it.
template <class Desc>
auto add_user_inputs(Operation& operation, const Desc& desc, const UserFacts& code) {
    operation.user_code = code;
    operation.user_parameters = {desc.parameters, desc.parameters_size};
    std::array<OperandId, std::tuple_size_v<decltype(desc.buffers)>> ids{};
    for (std::size_t i = 0; i < ids.size(); ++i) {
        ids[i] = code.reads_buffer[i]
                     ? operation.operands.add({user_buffer_names[i], desc.buffers[i], Use::user_input})
                     : OperandId::none;
    }
    return ids;
}

} // namespace glsort::detail
