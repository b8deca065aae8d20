#include "watch/shader/rewriter.hpp"

namespace glsort::watch {

void Rewriter::keep(const Instruction& in) {
    if (in.op == SpvOpLabel) last_piece_[block_ = in.result()] = in.result();
    module_.code.push_back(in);
}

void Rewriter::guard(Instruction in, Id allowed) {
    const Id before = last_piece_[block_];
    const Id inside = module_.new_id();
    const Id after = last_piece_[block_] = module_.new_id();
    const Id result = in.result();
    if (result != 0) in.operands[1] = module_.new_id();
    module_.code.insert(module_.code.end(), {{SpvOpSelectionMerge, {after, SpvSelectionControlMaskNone}},
                                             {SpvOpBranchConditional, {allowed, inside, after}},
                                             {SpvOpLabel, {inside}},
                                             in,
                                             {SpvOpBranch, {after}},
                                             {SpvOpLabel, {after}}});
    if (result == 0) return;
    const Id zero = module_.declare_constant(SpvOpConstantNull, in.type());
    module_.code.push_back({SpvOpPhi, {in.type(), result, in.result(), inside, zero, before}});
    guard_phis_.insert(result);
}

Id Rewriter::emit(SpvOp op, Id type, Words operands) {
    const Id result = module_.new_id();
    operands.insert(operands.begin(), {type, result});
    module_.code.push_back({op, std::move(operands)});
    return result;
}

Id Rewriter::call(const std::string& name, Words arguments) {
    arguments.insert(arguments.begin(), stub(name));
    return emit(SpvOpFunctionCall, signatures_.at(name).front(), std::move(arguments));
}

Id Rewriter::stub(const std::string& name) {
    Id& function = stubs_[name];
    if (function == 0) function = module_.new_id();
    return function;
}

Id Rewriter::as_uint(Id value) {
    const Instruction& type = module_.type_of(value);
    return type.result() == uint_type
               ? value
               : emit(type[1] == 32 ? SpvOpBitcast : SpvOpUConvert, uint_type, {value});
}

Id Rewriter::as_ivec3(Id value) {
    const Instruction& vector = module_.type_of(value);
    const std::uint32_t length = vector.op == SpvOpTypeVector ? vector[2] : 1;
    Words parts(4 - length, module_.declare_constant(SpvOpConstant, int_type, {0}));
    parts.front() = value;
    return length == 3 ? value : emit(SpvOpCompositeConstruct, ivec3_type, parts);
}

Id Rewriter::hash_of(Id value, Id type_id) {
    constexpr std::uint32_t longest_array = 16;
    const Instruction type = module_.definition(type_id);
    Words parts;
    switch (type.op) {
    case SpvOpTypeBool: return emit(SpvOpSelect, uint_type, {value, constant(1), constant(0)});
    case SpvOpTypeInt:
    case SpvOpTypeFloat: {
        if (type[1] == 32) return type_id == uint_type ? value : emit(SpvOpBitcast, uint_type, {value});
        if (type[1] != 64 || (type.op == SpvOpTypeInt && type[2] != 0)) return 0;
        const Id halves = module_.declare(SpvOpTypeVector, {uint_type, 2});
        if (type.op == SpvOpTypeInt) return hash_of(emit(SpvOpBitcast, halves, {value}), halves);
        // SPIRV-Cross has no bitcast for a double.
        constexpr std::uint32_t unpack_double = 65;
        return hash_of(
            emit(SpvOpExtInst, halves, {module_.first(SpvOpExtInstImport).result(), unpack_double, value}),
            halves);
    }
    case SpvOpTypeStruct: parts.assign(type.operands.begin() + 1, type.operands.end()); break;
    case SpvOpTypeArray: parts.assign(module_.constant(type[2]).value_or(0), type[1]); break;
    default: parts.assign(type[2], type[1]);
    }
    if (parts.size() > longest_array) return 0;
    Id hash = 0;
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        const Id part = hash_of(emit(SpvOpCompositeExtract, parts[i], {value, i}), parts[i]);
        if (part == 0) return 0;
        hash = i == 0 ? part
                      : emit(SpvOpIAdd, uint_type,
                             {emit(SpvOpIMul, uint_type, {hash, constant(0x9E3779B1)}), part});
    }
    return hash;
}

std::vector<std::string> Rewriter::finish() {
    std::vector<Instruction>& code = module_.code;
    // A phi names the block that it is reached from, which is now the last piece of that block.
    for (Instruction& phi : code) {
        if (phi.op != SpvOpPhi || guard_phis_.count(phi.result()) != 0) continue;
        for (std::size_t i = 3; i < phi.operands.size(); i += 2)
            phi.operands[i] = last_piece_.at(phi[i]);
    }
    std::vector<std::string> names;
    for (const auto& [name, function] : stubs_) {
        const Words& signature = signatures_.at(name);
        const Id type = signature.front();
        module_.add_name(function, names.emplace_back(name));
        code.push_back({SpvOpFunction, {type, function, 0, module_.declare(SpvOpTypeFunction, signature)}});
        for (std::size_t i = 1; i < signature.size(); ++i)
            code.push_back({SpvOpFunctionParameter, {signature[i], module_.new_id()}});
        code.push_back({SpvOpLabel, {module_.new_id()}});
        code.push_back(type == void_type ? Instruction{SpvOpReturn, {}}
                                         : Instruction{SpvOpReturnValue,
                                                       {module_.declare_constant(SpvOpConstantNull, type)}});
        code.push_back({SpvOpFunctionEnd, {}});
    }
    return names;
}

} // namespace glsort::watch
