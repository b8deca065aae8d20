#include "gpu/program.hpp"

#include "gpu/driver.hpp"
#include "isa/units.hpp"

#include <dlfcn.h>

#include <algorithm>

namespace glsort::simulator {
namespace {

constexpr u32 max_instruction_words = 3;

/// The LLVM that the driver brought along knows every chip that the driver does, whatever its version.
void* drivers_llvm() {
    const std::string path = path_of_llvm();
    if (path.empty()) throw Stop("this Mesa loads no libLLVM, whose disassembler is needed");
    return dlopen(path.c_str(), RTLD_NOW | RTLD_NOLOAD);
}

/// Calls a function of LLVM's C interface, which is stable.
template <class Result = void, class... Arguments>
Result call_llvm(const char* name, Arguments... arguments) {
    static void* const llvm = drivers_llvm();
    void* function = dlsym(llvm, name);
    if (function == nullptr) throw Stop(concat("the driver's LLVM has no ", name));
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

void* disassembler_for(const Chip& chip, u32 wave_width) {
    static auto& known = *new std::map<std::pair<const Chip*, u32>, void*>; // The driver may outlive statics.
    void*& disassembler = known[{&chip, wave_width}];
    if (disassembler != nullptr) return disassembler;
    for (const char* part : {"TargetInfo", "TargetMC", "Disassembler"})
        call_llvm(concat("LLVMInitializeAMDGPU", part).c_str());
    const char* features =
        wave_width == 32 ? "+wavefrontsize32,-wavefrontsize64" : "-wavefrontsize32,+wavefrontsize64";
    void* const none = nullptr;
    disassembler = call_llvm<void*>("LLVMCreateDisasmCPUFeatures", "amdgcn-mesa-mesa3d", chip.llvm_name,
                                    features, none, 0, none, none);
    if (disassembler == nullptr)
        throw Stop(concat("the driver's LLVM cannot disassemble for ", chip.llvm_name));
    return disassembler;
}

/// The bit that makes GCN's long form of a comparison also write exec, or 0 if this is no such instruction.
u32 exec_bit_of_comparison(u32 first_word, u32 generation) {
    constexpr u32 vop3 = 0b110100;
    const u32 opcode = first_word >> 16 & 0x3FF;
    if (generation >= 10 || first_word >> 26 != vop3 || opcode >= 0x100) return 0;
    // The tests of a float's class come first, and alternate.
    return first_word & (opcode < 0x20 ? 0x01U : 0x10U) << 16;
}

} // namespace

Program::Program(const Chip& chip, Memory& memory, u64 address, u32 wave_width)
    : chip_(chip), memory_(memory), address_(address), wave_width_(wave_width) {}

bool Program::is_current(u32 wave_width) const {
    // In rising order, so that a shorter kernel differs before its memory ends.
    const auto is_unchanged = [this](const std::unique_ptr<Instruction>& known) {
        if (!known) return true;
        const u32* words = memory_.words(address_ + u64{4} * known->place, known->words);
        return std::equal(words, words + known->words, &code_[known->place]);
    };
    return wave_width == wave_width_ && std::all_of(instructions_.begin(), instructions_.end(), is_unchanged);
}

void Program::decode(u32 place) {
    u32* words = memory_.words(address_ + u64{4} * place, max_instruction_words);
    // New LLVM decodes v_cmpx only with exec as its target, though ACO gives it others. So it is shown v_cmp.
    const u32 exec_bit = exec_bit_of_comparison(words[0], chip_.generation);
    std::array<u32, max_instruction_words> shown{words[0] ^ exec_bit, words[1], words[2]};
    std::array<char, 256> printed{};
    const auto bytes =
        call_llvm<std::size_t>("LLVMDisasmInstruction", disassembler_for(chip_, wave_width_), shown.data(),
                               u64{4} * max_instruction_words, u64{0}, printed.data(), printed.size());
    const std::string where = " at +" + hex(u64{4} * place);
    if (bytes == 0) throw Stop(concat("LLVM cannot decode ", hex(words[0]), " ", hex(words[1]), where));
    std::string text = printed.data();
    // LLVM's comments tell of encodings that it tried before the right one.
    text.erase(std::min(text.find(';'), text.size()));
    text.erase(0, text.find_first_not_of(" \t"));
    text.erase(text.find_last_not_of(' ') + 1);
    if (exec_bit != 0) text.insert(std::string_view("v_cmp").size(), "x");

    instructions_.resize(std::max<std::size_t>(instructions_.size(), place + 1));
    try {
        instructions_[place] = std::make_unique<Instruction>(make_instruction(text, chip_.generation));
    } catch (const std::exception& error) {
        throw Stop(concat("`", text, "`", where, ": ", error.what()));
    }
    instructions_[place]->place = place;
    instructions_[place]->words = u32(bytes / 4);
    code_.resize(instructions_.size() + max_instruction_words);
    std::copy_n(words, bytes / 4, &code_[place]);
}

} // namespace glsort::simulator
