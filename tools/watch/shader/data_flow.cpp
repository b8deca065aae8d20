#include "watch/shader/data_flow.hpp"

namespace glsort::watch {
namespace {

using Edges = std::map<Id, Words>;

std::set<Id> reachable(const Edges& edges, Words pending) {
    std::set<Id> found;
    while (!pending.empty()) {
        const auto next = edges.find(pending.back());
        const bool is_new = found.insert(pending.back()).second;
        pending.pop_back();
        if (is_new && next != edges.end())
            pending.insert(pending.end(), next->second.begin(), next->second.end());
    }
    return found;
}

/// A variable depends on all that is ever stored to it, and on the conditions under which that happens.
class Dependences {
public:
    explicit Dependences(const Module& module) : module_(module) {
        for (const Instruction& in : module.code) {
            if (in.op == SpvOpFunction) function_ = in.result();
            if (in.op == SpvOpFunctionParameter) parameters_[function_].push_back(in.result());
        }
        for (const Instruction& in : module.code) {
            follow_control(in);
            follow_data(in);
        }
    }

    [[nodiscard]] std::set<Id> results_that_end_loops() const {
        std::set<Id> results;
        for (const Id loop : loops_) {
            const std::set<Id> inside = reachable(contents_, {loop});
            for (const Id source : reachable(sources_, {loop})) {
                if (inside.count(source) != 0) results.insert(source);
            }
        }
        return results;
    }

private:
    struct Selection {
        Id merge;
        Id condition;
    };

    void add_conditions(Id dependent) {
        for (const Selection& selection : open_selections_)
            sources_[dependent].push_back(selection.condition);
    }

    /// A loop goes by the label of the block after it.
    void follow_control(const Instruction& in) {
        const Id loop = open_loops_.empty() ? 0 : open_loops_.back();
        switch (in.op) {
        case SpvOpFunction: function_ = in.result(); break;
        case SpvOpLabel:
            if (in[0] == loop) open_loops_.pop_back();
            if (!open_selections_.empty() && in[0] == open_selections_.back().merge)
                open_selections_.pop_back();
            break;
        case SpvOpLoopMerge:
            contents_[loop != 0 ? loop : function_].push_back(in[0]);
            loops_.push_back(open_loops_.emplace_back(in[0]));
            break;
        case SpvOpSelectionMerge: open_selections_.push_back({in[0], 0}); break;
        case SpvOpSwitch:
        case SpvOpBranchConditional:
            if (!open_selections_.empty() && open_selections_.back().condition == 0)
                open_selections_.back().condition = in[0];
            else
                sources_[loop].push_back(in[0]);
            break;
        case SpvOpBranch:
            if (in[0] == loop) add_conditions(loop);
            break;
        case SpvOpReturn:
        case SpvOpReturnValue:
            for (const Id open : open_loops_)
                add_conditions(open);
            break;
        default: break;
        }
    }

    void follow_data(const Instruction& in) {
        if (in.op == SpvOpStore || in.op == SpvOpReturnValue) {
            const Id dependent = in.op == SpvOpStore ? module_.root_of(in[0]) : function_;
            sources_[dependent].push_back(in[in.op == SpvOpStore ? 1 : 0]);
            return add_conditions(dependent);
        }
        if (in.type() == 0 || in.op == SpvOpFunction || in.op == SpvOpVariable) return;
        Words& contents = contents_[open_loops_.empty() ? function_ : open_loops_.back()];
        contents.push_back(in.result());
        if (in.op == SpvOpFunctionCall) {
            contents.push_back(in[2]);
            for (std::size_t i = 3; i < in.operands.size(); ++i) {
                const Id parameter = parameters_.at(in[2]).at(i - 3);
                sources_[parameter].push_back(in[i]);
                if (module_.type_of(in[i]).op == SpvOpTypePointer) sources_[in[i]].push_back(parameter);
            }
        }
        // What a buffer holds comes from elsewhere.
        if (in.op == SpvOpAccessChain && module_.definition(in.type())[1] == SpvStorageClassStorageBuffer)
            return;
        const std::size_t first = in.op == SpvOpExtInst ? 4 : 2;
        const std::size_t end = in.op == SpvOpCompositeExtract ? 3
                                : in.op == SpvOpVectorShuffle  ? 4
                                                               : in.operands.size();
        for (std::size_t i = first; i < end; i += in.op == SpvOpPhi ? 2 : 1)
            sources_[in.result()].push_back(in[i]);
    }

    const Module& module_;
    Edges sources_;
    /// The results, loops and called functions within each loop and function.
    Edges contents_;
    Edges parameters_;
    Words loops_;
    Words open_loops_;
    std::vector<Selection> open_selections_;
    Id function_ = 0;
};

} // namespace

std::set<Id> results_that_end_loops(const Module& module) {
    return Dependences(module).results_that_end_loops();
}

std::set<std::string> members_read(const Module& module) {
    std::set<std::string> names;
    for (const Instruction& in : module.code) {
        if (in.op != SpvOpLoad && in.op != SpvOpCompositeExtract) continue;
        // glslang takes a loaded structure apart only to copy it into another layout.
        const Instruction& from = module.definition(in[2]);
        const bool is_load = in.op == SpvOpLoad;
        if (from.op != (is_load ? SpvOpAccessChain : SpvOpFunctionCall)) continue;
        const Instruction& path = is_load ? from : in;
        Id type = is_load ? module.type_of(from[2])[2] : from.type();
        for (std::size_t i = 3; i < path.operands.size(); ++i) {
            const Instruction& outer = module.definition(type);
            std::uint32_t member = 0;
            if (outer.op == SpvOpTypeStruct) {
                member = is_load ? module.constant(path[i]).value() : path[i];
                names.insert(module.name(type, member));
            }
            type = outer[1 + member];
        }
    }
    return names;
}

} // namespace glsort::watch
