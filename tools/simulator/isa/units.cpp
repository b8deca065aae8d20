#include "isa/units.hpp"

namespace glsort::simulator {
namespace {

struct Unit {
    Execute (*bind)(Syntax&);
    std::uint64_t Counts::*counter;
};

constexpr Unit units[] = {
    {bind_control, &Counts::scalar}, {bind_scalar, &Counts::scalar},     {bind_scalar_load, &Counts::memory},
    {bind_vector, &Counts::vector},  {bind_cross_lane, &Counts::vector}, {bind_shared, &Counts::shared},
    {bind_memory, &Counts::memory},  {bind_image, &Counts::memory},
};

void require_understood(const Execute& execute, const Syntax& syntax) {
    if (!execute) throw Stop("the instruction is unknown");
    if (!syntax.modifiers.empty()) throw Stop("\"" + syntax.modifiers.begin()->first + "\" is unknown there");
}

} // namespace

Instruction make_instruction(const std::string& text, u32 generation) {
    const std::size_t joint = text.find("::");
    const Syntax whole = parse(text.substr(0, joint), generation);
    Syntax syntax = whole;
    Instruction instruction{{}, &Counts::vector, text};
    if (joint != std::string::npos) {
        Syntax second = parse(text.substr(joint + 2), generation);
        instruction.execute = bind_vector_pair(syntax, second);
        require_understood(instruction.execute, second);
    }
    for (const Unit& unit : units) {
        if (instruction.execute) break;
        syntax = whole;
        instruction.execute = unit.bind(syntax);
        instruction.unit = unit.counter;
    }
    require_understood(instruction.execute, syntax);
    if (syntax.name == "s_barrier") instruction.unit = &Counts::barriers;
    return instruction;
}

} // namespace glsort::simulator
