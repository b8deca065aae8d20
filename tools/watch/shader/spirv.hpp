// A SPIR-V module as a list of instructions that can be edited.
#pragma once

#include <spirv.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace glsort::watch {

using Id = std::uint32_t;
using Words = std::vector<std::uint32_t>;

struct Instruction {
    SpvOp op = SpvOpNop;
    Words operands;

    std::uint32_t operator[](std::size_t index) const { return operands.at(index); }
    /// 0 where the instruction has none.
    [[nodiscard]] Id result() const;
    [[nodiscard]] Id type() const;
};

inline bool is_atomic(SpvOp op) {
    return (op >= SpvOpAtomicLoad && op <= SpvOpAtomicXor) || op == SpvOpAtomicFAddEXT ||
           op == SpvOpAtomicFMinEXT || op == SpvOpAtomicFMaxEXT;
}

/// The lookups describe the module as it was parsed, with what `declare` has added.
class Module {
public:
    explicit Module(const Words& words);
    [[nodiscard]] Words words() const;

    /// All before the first function, and the functions. SPIRV-Cross takes declarations of any kind at the
    /// end.
    std::vector<Instruction> declarations;
    std::vector<Instruction> code;

    [[nodiscard]] const Instruction& definition(Id id) const { return definitions_.at(id); }
    [[nodiscard]] const Instruction& type_of(Id value) const { return definition(definition(value).type()); }
    [[nodiscard]] const Instruction& first(SpvOp op) const;
    /// The variable or parameter into which a pointer leads.
    [[nodiscard]] Id root_of(Id pointer) const {
        return definition(pointer).op == SpvOpAccessChain ? root_of(definition(pointer)[2]) : pointer;
    }
    /// The value of an integer constant.
    [[nodiscard]] std::optional<std::uint32_t> constant(Id id) const;

    static constexpr std::uint32_t no_member = UINT32_MAX;
    [[nodiscard]] std::string name(Id id, std::uint32_t member = no_member) const;
    /// The decoration's operand, or 0 if it takes none.
    [[nodiscard]] std::optional<std::uint32_t> decoration(Id id, SpvDecoration kind,
                                                          std::uint32_t member = no_member) const;

    Id new_id() { return header_[3]++; }
    /// Finds or adds a type, given its operands after the result.
    Id declare(SpvOp op, const Words& operands = {});
    Id declare_constant(SpvOp op, Id type, const Words& operands = {});
    Id uint_type() { return declare(SpvOpTypeInt, {32, 0}); }
    Id uint_constant(std::uint32_t value) { return declare_constant(SpvOpConstant, uint_type(), {value}); }
    void add_name(Id id, const std::string& name, std::uint32_t member = no_member);

private:
    void index(const Instruction& instruction);
    Id find_or_add(Instruction instruction, std::size_t result_at);

    Words header_;
    std::map<Id, Instruction> definitions_;
    std::map<Words, std::string> names_;
    std::map<Words, std::uint32_t> decorations_;
    /// By opcode and operands, with 0 for the result.
    std::map<Words, Id> declared_;
};

} // namespace glsort::watch
