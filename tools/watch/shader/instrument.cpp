#include "watch/shader/instrument.hpp"

#include "watch/shader/data_flow.hpp"
#include "watch/shader/rewriter.hpp"
#include "watch/shader/unchecked.hpp"
#include "watch/shader/variables.hpp"

#include <algorithm>
#include <utility>

namespace glsort::watch {
namespace {

bool is_khr_operation(SpvOp op) {
    return (op >= SpvOpGroupNonUniformElect && op <= SpvOpGroupNonUniformQuadSwap) ||
           op == SpvOpGroupNonUniformPartitionNV;
}

bool is_arb_operation(SpvOp op) {
    return op == SpvOpSubgroupBallotKHR || op == SpvOpSubgroupFirstInvocationKHR ||
           op == SpvOpSubgroupAllKHR || op == SpvOpSubgroupAnyKHR || op == SpvOpSubgroupAllEqualKHR ||
           op == SpvOpSubgroupReadInvocationKHR;
}

/// SPIRV-Cross knows few float atomics, and GLSL spells them as it does the others.
SpvOp as_for_integers(SpvOp op) {
    if (op == SpvOpAtomicFAddEXT) return SpvOpAtomicIAdd;
    return op == SpvOpAtomicFMinEXT ? SpvOpAtomicUMin : op == SpvOpAtomicFMaxEXT ? SpvOpAtomicUMax : op;
}

/// A variable and the indices that lead into it.
struct Pointer {
    std::uint32_t variable = 0;
    Words indices{};
};

/// A site before it is listed, with what its pointer leads to and the id of its place for runtime.glsl.
struct Located {
    Site site;
    const Shape* shape = nullptr;
    Id place = 0;
};

class Instrumenter {
public:
    Instrumenter(Module& module, TwinShader& twin, const Source& source, const Target& target)
        : module_(module), twin_(twin), source_(source) {
        for (const auto& [id, variable] : collect_variables(module, twin, target))
            pointers_[id] = {variable};
    }

    std::vector<std::string> run() {
        const std::vector<Instruction> original = std::exchange(module_.code, {});
        find_uses(original);
        for (const Instruction& instruction : original)
            rewrite(instruction);
        if (twin_.sites.size() > UINT16_MAX || twin_.blocks.size() > UINT8_MAX)
            throw Unchecked("it has more than 65,535 accesses or 255 blocks");
        for (Site& site : twin_.sites)
            site.releases = site.releases || (site.access == Access::write && site.is_coherent &&
                                              polled_.count(site.subject) != 0);
        return code_.finish();
    }

private:
    /// A literal that equals an id counts as a use of it, which errs towards reading more.
    void find_uses(const std::vector<Instruction>& code) {
        for (const Instruction& in : code) {
            if (in.op == SpvOpLine) continue;
            for (const std::uint32_t operand : std::set(in.operands.begin(), in.operands.end())) {
                if (operand != in.result()) uses_[operand].push_back(&in);
            }
        }
    }

    [[nodiscard]] const Instruction* only_use_of(const Instruction& in) const {
        const auto uses = uses_.find(in.result());
        return in.op == SpvOpLoad && uses != uses_.end() && uses->second.size() == 1 ? uses->second.front()
                                                                                     : nullptr;
    }

    void rewrite(const Instruction& in) {
        if (starts_main_ && in.op != SpvOpLabel && in.op != SpvOpVariable && in.op != SpvOpLine) {
            starts_main_ = false;
            if (twin_.shared_cells != 0 || twin_.uses_subgroups) code_.call("watch_lane");
        }
        if (is_atomic(in.op)) return atomic({as_for_integers(in.op), in.operands});
        switch (in.op) {
        case SpvOpLoad: return access(in, in[2], Access::read);
        case SpvOpStore: return access(in, in[0], Access::write);
        // The twin has copies of the buffers, but not of the images.
        case SpvOpImageWrite: return image_access(in, module_.definition(in[0])[2], in[1], Access::write);
        case SpvOpImageRead: image_access(in, module_.definition(in[2])[2], in[3], Access::read); break;
        case SpvOpLine: position_ = in[1]; return;
        case SpvOpFunction:
            starts_main_ = in_main_ = in.result() == module_.first(SpvOpEntryPoint)[1];
            last_loads_.clear();
            break;
        case SpvOpReturn:
            if (in_main_) code_.call("watch_end");
            break;
        case SpvOpLoopMerge: loop_exits_.insert(in[0]); break;
        case SpvOpBranchConditional:
            ++branches_;
            if (loop_exits_.count(in[2]) == 0) break;
            return code_.keep({in.op, {code_.call("watch_loop_test", {in[0]}), in[1], in[2]}});
        case SpvOpAccessChain: return access_chain(in);
        case SpvOpControlBarrier: control_barrier(in); break;
        case SpvOpMemoryBarrier: fence(in[0], in[1]); break;
        case SpvOpFunctionCall: refuse_pointers(in, 3); break;
        case SpvOpExtInst: refuse_pointers(in, 4); break;
        default:
            if (is_khr_operation(in.op) || is_arb_operation(in.op)) code_.call("watch_meeting");
        }
        code_.keep(in);
    }

    void fence(Id scope_id, Id semantics_id) {
        const std::uint32_t semantics = module_.constant(semantics_id).value_or(0);
        std::uint32_t memories = 0;
        if ((semantics & SpvMemorySemanticsUniformMemoryMask) != 0) memories |= fence_bit(Memory::storage);
        if ((semantics & SpvMemorySemanticsImageMemoryMask) != 0) memories |= fence_bit(Memory::image);
        // In shared memory a fence orders only the lanes of a subgroup.
        if ((semantics & SpvMemorySemanticsWorkgroupMemoryMask) != 0 && twin_.uses_subgroups)
            memories |= fence_bit(Memory::shared);
        const std::uint32_t named = module_.constant(scope_id).value_or(SpvScopeDevice);
        const Scope scope = named == SpvScopeSubgroup    ? subgroup_scope
                            : named == SpvScopeWorkgroup ? group_scope
                                                         : device_scope;
        if (memories != 0) code_.call("watch_fence", {code_.constant(memories), code_.constant(scope)});
    }

    void control_barrier(const Instruction& in) {
        if (module_.constant(in[0]) == std::uint32_t{SpvScopeSubgroup}) {
            fence(in[1], in[2]);
            code_.call("watch_meeting");
        } else {
            code_.call("watch_barrier", {code_.constant(source_.find_name(position_, "barrier", false))});
            last_loads_.clear();
        }
    }

    void access_chain(const Instruction& chain) {
        const auto base = pointers_.find(chain[2]);
        if (base == pointers_.end()) return code_.keep(with_indices_checked(chain));
        Pointer pointer = base->second;
        pointer.indices.insert(pointer.indices.end(), chain.operands.begin() + 3, chain.operands.end());
        pointers_[chain.result()] = pointer;
        code_.keep(chain);
    }

    /// For a chain into a local, global, constant or uniform array, which need not be logged.
    Instruction with_indices_checked(Instruction chain) {
        std::string name = module_.name(module_.root_of(chain[2]));
        // glslang indexes a constant or a temporary through a variable of this name.
        if (name == "indexable") name = "the array";
        std::string spelling = name;
        Id type = module_.type_of(chain[2])[2];
        for (auto index = chain.operands.begin() + 3; index != chain.operands.end(); ++index) {
            const Instruction& outer = module_.definition(type);
            const auto known = module_.constant(*index);
            if (outer.op == SpvOpTypeStruct) {
                spelling += "." + module_.name(type, known.value());
                type = outer[1 + *known];
                continue;
            }
            type = outer[1];
            const auto length = outer.op == SpvOpTypeArray ? module_.constant(outer[2]) : outer[2];
            if (!known && length && module_.definition(type).op != SpvOpTypeSampledImage) {
                Site site{source_.find_name(position_, name, false), Access::read,
                          static_cast<std::uint32_t>(twin_.variables.size())};
                site.subject = name;
                site.subscripts = {{spelling, *length, module_.type_of(*index)[2] != 0}};
                *index = code_.call("watch_local_index", {code_.constant(twin_.sites.size()),
                                                          code_.as_uint(*index), code_.constant(*length)});
                twin_.variables.push_back({Memory::local, name, {}});
                twin_.sites.push_back(std::move(site));
            }
            spelling += "[" + (known ? std::to_string(*known) : "") + "]";
        }
        return chain;
    }

    [[nodiscard]] const Pointer* pointer_to(Id id, bool image) const {
        const auto found = pointers_.find(id);
        if (found == pointers_.end()) return nullptr;
        return (twin_.variables[found->second.variable].memory == Memory::image) == image ? &found->second
                                                                                          : nullptr;
    }

    void refuse_pointers(const Instruction& in, std::size_t first_argument) const {
        for (std::size_t i = first_argument; i < in.operands.size(); ++i) {
            if (pointer_to(in[i], false) != nullptr)
                throw Unchecked("it passes memory to a function by reference");
        }
    }

    void image_access(const Instruction& in, Id pointer_id, Id texel, Access kind) {
        const Pointer* pointer = pointer_to(pointer_id, true);
        if (pointer == nullptr) return;
        auto [site, shape, place] = locate(*pointer, kind, false);
        if (kind == Access::read && site.is_coherent && loop_enders_.count(in.result()) != 0)
            throw Unchecked("one of its loops waits on a coherent image");
        // The samples of one texel must not be taken for a race, so they count as lying outside.
        const bool has_samples = module_.definition(module_.type_of(pointer_id)[2])[5] != 0;
        const Id minus_one = module_.declare_constant(SpvOpConstant, code_.int_type, {UINT32_MAX});
        const Id outside =
            module_.declare_constant(SpvOpConstantComposite, code_.ivec3_type, Words(3, minus_one));
        place = code_.call("watch_texel", {place, has_samples ? outside : code_.as_ivec3(texel)});
        site.spans = {{0, 1}};
        log(site, code_.constant(twin_.sites.size()), place, kind == Access::write ? in[2] : 0);
        twin_.sites.push_back(std::move(site));
    }

    void atomic(const Instruction& in) {
        const Id pointer = in.op == SpvOpAtomicStore ? in[0] : in[2];
        if (const Instruction& texel = module_.definition(pointer); texel.op == SpvOpImageTexelPointer) {
            if (uses_.count(in.result()) != 0)
                throw Unchecked("it uses the result of an atomic operation on an image");
            return image_access(in, texel[2], texel[3], Access::atomic);
        }
        // SPIRV-Cross can write only these for an atomic counter.
        if (module_.type_of(pointer)[1] != SpvStorageClassAtomicCounter || in.op == SpvOpAtomicIIncrement ||
            in.op == SpvOpAtomicIDecrement)
            return access(in, pointer, Access::atomic);
        if (in.op != SpvOpAtomicLoad)
            throw Unchecked("it does more to an atomic counter than count and read");
        access({SpvOpFunctionCall, {code_.uint_type, in.result(), code_.stub("watch_read_counter"), pointer}},
               pointer, Access::read);
    }

    /// An access out of bounds is left out and reads as zero, so that it harms neither the log nor the GPU.
    void access(const Instruction& in, Id pointer_id, Access kind) {
        const Pointer* pointer = pointer_to(pointer_id, false);
        if (pointer == nullptr) return code_.keep(in);
        const Memory memory = twin_.variables[pointer->variable].memory;
        // The load of `a[i] += 1` shares its chain with the store.
        const std::vector<const Instruction*>& users = uses_.at(pointer_id);
        const bool is_assigned =
            kind == Access::write || (!pointer->indices.empty() && users.back()->op == SpvOpStore);
        auto [site, shape, place] = locate(*pointer, kind, is_assigned);
        site.spans = spans_of(in, *shape);
        for (const Span& span : site.spans)
            site.extent = std::max(site.extent, span.offset + span.size);
        shape->add_spans_except(members_read_, 0, site.idle_spans);
        classify(in, site, memory);

        const Id extent = code_.constant(site.extent);
        if (memory == Memory::uniform)
            code_.call("watch_uniform", {site_number(in), place, extent});
        else
            log(site, site_number(in), place, kind == Access::write ? in[1] : 0);
        code_.guard(in, memory == Memory::shared ? code_.call("watch_in_array", {place})
                                                 : code_.call("watch_in_range", {place, extent}));
        twin_.sites.push_back(std::move(site));
    }

    void log(Site& site, Id number, Id place, Id stored) {
        const Id hash = stored == 0 ? 0 : code_.hash_of(stored, module_.definition(stored).type());
        site.logs_value = hash != 0;
        code_.call("watch_access", {number, place, hash != 0 ? hash : code_.constant(0)});
    }

    /// Finds the access's part in the communication between invocations.
    void classify(const Instruction& in, Site& site, Memory memory) {
        const bool result_used = uses_.count(in.result()) != 0 && in.result() != 0;
        const bool ends_loop = loop_enders_.count(in.result()) != 0;
        if (site.access == Access::atomic) {
            site.only_stores = (in.op == SpvOpAtomicStore || in.op == SpvOpAtomicExchange) && !result_used;
            site.is_compare_and_swap = in.op == SpvOpAtomicCompareExchange;
            site.acquires = result_used || site.is_compare_and_swap;
            site.releases = true;
        } else if (site.access == Access::read) {
            site.acquires = memory == Memory::counter || (site.is_coherent && ends_loop);
        }
        if (site.acquires && ends_loop) polled_.insert(site.subject);
        twin_.depends_on_order = twin_.depends_on_order || site.acquires;

        // A load may seed a compare-and-swap, or spare an atomicMax as in `if (x > most) atomicMax(most, x)`.
        if (const auto load = last_loads_.find(site.subject); load != last_loads_.end()) {
            const bool is_extremum = in.op >= SpvOpAtomicSMin && in.op <= SpvOpAtomicUMax;
            twin_.sites[load->second.site].prepares_atomic =
                site.is_compare_and_swap || (is_extremum && load->second.branches != branches_);
            last_loads_.erase(load);
        }
        if (site.access == Access::read) last_loads_[site.subject] = {twin_.sites.size(), branches_};
    }

    /// glslang loads both sides of `c ? a : b` if they are plain variables. Only the chosen one counts.
    Id site_number(const Instruction& in) {
        const Id number = code_.constant(twin_.sites.size());
        const Instruction* select = only_use_of(in);
        if (select == nullptr || select->op != SpvOpSelect || (*select)[2] >= in.result() ||
            module_.definition((*select)[2]).type() != code_.bool_type)
            return number;
        const Id nothing = code_.constant(nothing_signal);
        const bool if_true = (*select)[3] == in.result();
        return code_.emit(SpvOpSelect, code_.uint_type,
                          {(*select)[2], if_true ? number : nothing, if_true ? nothing : number});
    }

    /// glslang loads a whole vector for a swizzle. Only the components that it keeps count.
    [[nodiscard]] std::vector<Span> spans_of(const Instruction& in, const Shape& shape) const {
        std::vector<Span> spans;
        const Instruction* use = only_use_of(in);
        if (use != nullptr && use->op == SpvOpVectorShuffle && (*use)[2] == in.result() &&
            (*use)[3] == in.result()) {
            for (const std::uint32_t component : std::set(use->operands.begin() + 4, use->operands.end()))
                shape.parts.front().add_spans(component * shape.stride, spans);
        } else {
            shape.add_spans(0, spans);
        }
        return spans;
    }

    Located locate(const Pointer& pointer, Access kind, bool is_assigned) {
        const Variable& variable = twin_.variables[pointer.variable];
        Site site{0, kind, pointer.variable};
        const Shape* shape = &variable.shape;
        site.is_coherent = shape->is_coherent;
        std::vector<Words> steps;
        std::string spelling = variable.name;
        std::uint32_t offset = variable.offset;
        const auto step = [&](Id index, std::uint32_t length, std::uint32_t stride,
                              std::uint32_t block_stride) {
            site.subscripts.push_back({spelling, length, module_.type_of(index)[2] != 0});
            // An open array is held to 2 GiB here, so that no offset wraps round.
            const std::uint32_t limit = length != 0 ? length : (1U << 31) / stride;
            steps.push_back({code_.as_uint(index), code_.constant(limit), code_.constant(stride),
                             code_.constant(block_stride), code_.constant(site.subscripts.size())});
            spelling += "[]";
        };

        auto index = pointer.indices.begin();
        if (variable.block_count != 0) step(*index++, variable.block_count, 0, 1);
        for (; index != pointer.indices.end(); ++index) {
            const Shape& outer = *shape;
            const auto known = module_.constant(*index);
            const bool is_structure = outer.kind == Shape::Kind::structure;
            shape = &outer.parts.at(is_structure ? known.value() : 0);
            site.is_coherent = site.is_coherent || shape->is_coherent;
            if (is_structure) {
                offset += shape->offset;
                spelling += (spelling.empty() ? "" : ".") + shape->name;
            } else if (known && *known < outer.length) {
                offset += *known * outer.stride;
                spelling += "[" + std::to_string(*known) + "]";
            } else {
                step(*index, outer.length, outer.stride, 0);
            }
        }
        site.subject = spelling.substr(0, spelling.find('['));
        site.position =
            source_.find_name(position_, spelling.substr(0, spelling.find_first_of(".[")), is_assigned);
        Id place = module_.declare_constant(
            SpvOpConstantComposite, code_.place_type,
            {code_.constant(offset), code_.constant(variable.first_block), code_.constant(0)});
        for (Words& arguments : steps) {
            arguments.insert(arguments.begin(), place);
            place = code_.call("watch_index", arguments);
        }
        return {std::move(site), shape, place};
    }

    struct Load {
        std::size_t site;
        std::size_t branches;
    };

    Module& module_;
    TwinShader& twin_;
    const Source& source_;
    Rewriter code_{module_};
    const std::set<Id> loop_enders_ = results_that_end_loops(module_);
    const std::set<std::string> members_read_ = members_read(module_);

    std::map<Id, Pointer> pointers_;
    std::map<Id, std::vector<const Instruction*>> uses_;
    std::set<Id> loop_exits_;
    /// The subjects on which a loop waits.
    std::set<std::string> polled_;
    /// For each subject, its last access since a barrier() if that was a load.
    std::map<std::string, Load> last_loads_;
    std::size_t branches_ = 0;
    std::uint32_t position_ = 0;
    bool in_main_ = false;
    bool starts_main_ = false;
};

} // namespace

SubgroupExtension subgroups_used_by(const Module& module) {
    SubgroupExtension used = SubgroupExtension::none;
    for (const Instruction& in : module.declarations) {
        if (in.op != SpvOpCapability) continue;
        if (in[0] >= SpvCapabilityGroupNonUniform && in[0] <= SpvCapabilityGroupNonUniformQuad)
            return SubgroupExtension::khr;
        if (in[0] == SpvCapabilitySubgroupBallotKHR || in[0] == SpvCapabilitySubgroupVoteKHR)
            used = SubgroupExtension::arb;
    }
    // subgroupBarrier() alone declares no capability.
    const auto is_subgroup_barrier = [&](const Instruction& in) {
        return (in.op == SpvOpControlBarrier || in.op == SpvOpMemoryBarrier) &&
               module.constant(in[0]) == std::uint32_t{SpvScopeSubgroup};
    };
    return std::any_of(module.code.begin(), module.code.end(), is_subgroup_barrier) ? SubgroupExtension::khr
                                                                                    : used;
}

std::vector<std::string> instrument(Module& module, TwinShader& twin, const Source& source,
                                    const Target& target) {
    return Instrumenter(module, twin, source, target).run();
}

} // namespace glsort::watch
