#include "watch/shader/variables.hpp"

#include "watch/shader/unchecked.hpp"

#include <algorithm>

namespace glsort::watch {
namespace {

using Kind = Shape::Kind;

std::string subscript(std::uint32_t index) {
    return "[" + std::to_string(index) + "]";
}

Shape repeated(Kind kind, Shape element, std::uint32_t length, std::uint32_t stride) {
    return {kind, 0, length, stride != 0 ? stride : element.extent(), {std::move(element)}};
}

class Collector {
public:
    Collector(Module& module, TwinShader& twin, const Target& target)
        : module_(module), twin_(twin), target_(target) {}

    /// Returns whether it added a variable.
    bool add(const Instruction& declaration) {
        const Id id = declaration.result();
        const Id type = module_.type_of(id)[2];
        switch (declaration[2]) {
        case SpvStorageClassWorkgroup: add_shared(id, type); return true;
        case SpvStorageClassStorageBuffer: add_blocks(id, type, Memory::storage); return true;
        case SpvStorageClassUniform: add_blocks(id, type, Memory::uniform); return true;
        case SpvStorageClassAtomicCounter: add_counters(id, type); return true;
        case SpvStorageClassUniformConstant:
            module_.add_name(id, "uniform" + std::to_string(id));
            add_uniforms(type, module_.name(id), "uniform" + std::to_string(id));
            return add_images(id, type);
        default: return false;
        }
    }

private:
    /// Strides of 0 mean that parts follow each other without a gap.
    struct Layout {
        bool in_bytes = false;
        std::uint32_t matrix_stride = 0;
        bool row_major = false;
    };

    [[nodiscard]] std::uint32_t length_of(const Instruction& array) const {
        const auto length = module_.constant(array[2]);
        if (!length) throw Unchecked("an array's length is a specialisation constant");
        return *length;
    }

    [[nodiscard]] Shape shape_of(Id id, Layout layout) const {
        const Instruction& type = module_.definition(id);
        switch (type.op) {
        case SpvOpTypeVector: return repeated(Kind::vector, shape_of(type[1], layout), type[2], 0);
        case SpvOpTypeMatrix: {
            Shape column = shape_of(type[1], layout);
            std::uint32_t stride = layout.matrix_stride;
            if (layout.row_major) std::swap(stride, column.stride);
            return repeated(Kind::array, column, type[2], stride);
        }
        case SpvOpTypeArray:
        case SpvOpTypeRuntimeArray: {
            const auto stride = module_.decoration(id, SpvDecorationArrayStride);
            return repeated(Kind::array, shape_of(type[1], layout),
                            type.op == SpvOpTypeArray ? length_of(type) : 0,
                            layout.in_bytes ? stride.value_or(0) : 0);
        }
        case SpvOpTypeStruct: return structure_of(type, layout.in_bytes);
        default: return {Kind::scalar, layout.in_bytes ? type[1] / 8 : 1};
        }
    }

    [[nodiscard]] Shape structure_of(const Instruction& type, bool in_bytes) const {
        Shape shape{Kind::structure};
        for (std::uint32_t i = 0; i + 1 < type.operands.size(); ++i) {
            const auto decoration = [&](SpvDecoration kind) {
                return in_bytes ? module_.decoration(type[0], kind, i) : std::nullopt;
            };
            Shape member = shape_of(type[i + 1], {in_bytes, decoration(SpvDecorationMatrixStride).value_or(0),
                                                  decoration(SpvDecorationRowMajor).has_value()});
            member.name = module_.name(type[0], i);
            member.offset = decoration(SpvDecorationOffset).value_or(shape.size);
            member.is_coherent = decoration(SpvDecorationCoherent) || decoration(SpvDecorationVolatile);
            shape.size = member.offset + member.extent();
            shape.parts.push_back(std::move(member));
        }
        return shape;
    }

    void add_shared(Id id, Id type) {
        twin_.variables.push_back({Memory::shared, module_.name(id), shape_of(type, {}), twin_.shared_cells});
        twin_.shared_cells += twin_.variables.back().shape.extent();
    }

    [[nodiscard]] std::uint32_t next_block() const { return static_cast<std::uint32_t>(twin_.blocks.size()); }
    [[nodiscard]] std::uint32_t next_variable() const {
        return static_cast<std::uint32_t>(twin_.variables.size());
    }

    /// The length of an array, or 0, and its element's type.
    [[nodiscard]] std::pair<std::uint32_t, Id> elements_of(Id type) const {
        const Instruction& array = module_.definition(type);
        return array.op == SpvOpTypeArray ? std::pair(length_of(array), array[1]) : std::pair(0U, type);
    }

    void set_binding(Id id, std::uint32_t binding) {
        module_.declarations.push_back({SpvOpDecorate, {id, SpvDecorationBinding, binding}});
    }

    bool add_images(Id id, Id whole_type) {
        const auto [count, type] = elements_of(whole_type);
        const Instruction& image = module_.definition(type);
        if (image.op != SpvOpTypeImage) return false;
        Variable variable{Memory::image, module_.name(id), {Kind::scalar, 1}, 0, next_block(), count, "",
                          image[7]};
        variable.shape.is_coherent =
            module_.decoration(id, SpvDecorationCoherent) || module_.decoration(id, SpvDecorationVolatile);
        for (std::uint32_t i = 0; i < std::max(count, 1U); ++i)
            twin_.blocks.push_back({next_variable(), variable.name + (count == 0 ? "" : subscript(i)), ""});
        twin_.variables.push_back(variable);
        if (!target_.is_es) return true;
        set_binding(id, target_.image_unit(variable.name));
        twin_.uniforms.resize(twin_.uniforms.size() - std::max(count, 1U));
        return true;
    }

    void add_blocks(Id id, Id whole_type, Memory memory) {
        const auto [count, type] = elements_of(whole_type);
        if (module_.definition(type).op != SpvOpTypeStruct)
            throw Unchecked("it has arrays of arrays of blocks");
        const std::string twin_name = "Block" + std::to_string(type);
        module_.add_name(type, twin_name);
        const std::string name = module_.name(id);
        const Variable variable{memory,
                                name,
                                shape_of(type, {true}),
                                0,
                                next_block(),
                                count,
                                name.empty() ? "" : module_.name(type) + "."};
        if (memory == Memory::storage) set_binding(id, twin_.log_binding);
        for (std::uint32_t i = 0; i < std::max(count, 1U); ++i) {
            const std::string element = count == 0 ? "" : subscript(i);
            twin_.blocks.push_back({next_variable(), module_.name(type) + element, twin_name + element,
                                    memory == Memory::storage ? twin_.log_binding++ : 0});
        }
        twin_.variables.push_back(variable);
    }

    void add_counters(Id id, Id type) {
        const Variable variable{Memory::counter, module_.name(id), shape_of(type, {true}),
                                module_.decoration(id, SpvDecorationOffset).value_or(0), next_block()};
        twin_.blocks.push_back(
            {next_variable(), "", "", module_.decoration(id, SpvDecorationBinding).value_or(0)});
        twin_.variables.push_back(variable);
    }

    void add_uniforms(Id id, const std::string& name, const std::string& twin_name) {
        const Instruction& type = module_.definition(id);
        if (type.op == SpvOpTypeArray) {
            for (std::uint32_t i = 0; i < length_of(type); ++i)
                add_uniforms(type[1], name + subscript(i), twin_name + subscript(i));
        } else if (type.op == SpvOpTypeStruct) {
            for (std::uint32_t i = 0; i + 1 < type.operands.size(); ++i) {
                const std::string member = "member" + std::to_string(i);
                module_.add_name(id, member, i);
                add_uniforms(type[i + 1], name + "." + module_.name(id, i), twin_name + "." + member);
            }
        } else {
            twin_.uniforms.push_back(uniform_of(&type, {name, twin_name}));
        }
    }

    [[nodiscard]] Uniform uniform_of(const Instruction* type, Uniform uniform) const {
        using Type = Uniform::Type;
        for (const SpvOp op : {SpvOpTypeMatrix, SpvOpTypeVector}) {
            if (type->op != op) continue;
            (op == SpvOpTypeMatrix ? uniform.columns : uniform.rows) = (*type)[2];
            type = &module_.definition((*type)[1]);
        }
        // Booleans, samplers and images are set as integers.
        if (type->op != SpvOpTypeFloat && type->op != SpvOpTypeInt) return uniform;
        const bool wide = (*type)[1] == 64;
        if (type->op == SpvOpTypeFloat) {
            uniform.type = wide ? Type::float64 : Type::float32;
        } else if ((*type)[2] != 0) {
            uniform.type = wide ? Type::int64 : Type::int32;
        } else {
            uniform.type = wide ? Type::uint64 : Type::uint32;
        }
        return uniform;
    }

    Module& module_;
    TwinShader& twin_;
    const Target& target_;
};

bool is_dropped(const Module& module, const Instruction& in) {
    // An unused storage block would take one of the few binding points.
    if (in.op == SpvOpVariable && in[2] == SpvStorageClassStorageBuffer) {
        return std::none_of(module.code.begin(), module.code.end(), [&](const Instruction& user) {
            return (user.op == SpvOpAccessChain || user.op == SpvOpArrayLength) && user[2] == in.result();
        });
    }
    if (in.op == SpvOpName || in.op == SpvOpMemberName) return true;
    if (in.op != SpvOpDecorate) return false;
    if (in[1] == SpvDecorationBinding) return module.definition(in[0])[2] != SpvStorageClassAtomicCounter;
    return in[1] == SpvDecorationLocation || in[1] == SpvDecorationDescriptorSet;
}

} // namespace

std::string Variable::spell(std::uint32_t block, std::uint32_t at) const {
    const std::string path = shape.path_to(at - offset);
    if (name.empty()) return path.substr(1);
    return name + (block_count == 0 ? "" : subscript(block - first_block)) + path;
}

std::map<Id, std::uint32_t> collect_variables(Module& module, TwinShader& twin, const Target& target) {
    std::vector<Instruction> declarations;
    for (const Instruction& instruction : module.declarations) {
        if (!is_dropped(module, instruction)) declarations.push_back(instruction);
    }
    module.declarations = declarations;

    std::map<Id, std::uint32_t> indices;
    Collector collector(module, twin, target);
    for (const Instruction& instruction : declarations) {
        if (instruction.op == SpvOpVariable && collector.add(instruction))
            indices[instruction.result()] = static_cast<std::uint32_t>(twin.variables.size() - 1);
    }
    return indices;
}

} // namespace glsort::watch
