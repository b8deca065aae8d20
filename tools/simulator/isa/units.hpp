// From an instruction's text to a function that executes it.
#pragma once

#include "isa/syntax.hpp"

namespace glsort::simulator {

using Execute = std::function<void(Wave&)>;

/// Throws Stop for a name, an operand or a modifier that no unit knows.
Instruction make_instruction(const std::string& text, u32 generation);

// Each returns nothing for an instruction that is not its own.
Execute bind_control(Syntax& syntax);
Execute bind_scalar(Syntax& syntax);
Execute bind_scalar_load(Syntax& syntax);
Execute bind_vector(Syntax& syntax);
Execute bind_cross_lane(Syntax& syntax);
Execute bind_shared(Syntax& syntax);
Execute bind_memory(Syntax& syntax);
Execute bind_image(Syntax& syntax);

/// RDNA 3's two vector instructions in one. Both read before either writes.
Execute bind_vector_pair(Syntax& first, Syntax& second);

/// Null if no row has this name.
template <class Row, std::size_t count>
const Row* find_row(const Row (&rows)[count], std::string_view name) {
    for (const Row& row : rows) {
        if (row.name == name) return &row;
    }
    return nullptr;
}

} // namespace glsort::simulator
