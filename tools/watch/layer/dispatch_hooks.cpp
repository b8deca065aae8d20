// Each dispatch: run its twin, check its barriers, run it as the program asked, and take its digests.
#include "common/io/digest.hpp"
#include "watch/analysis/digests.hpp"
#include "watch/layer/uniforms.hpp"
#include "watch/layer/watcher.hpp"
#include "watch/shader/unchecked.hpp"

#include <algorithm>

namespace glsort::watch {
namespace {

using Groups = std::array<GLuint, 3>;

std::vector<std::uint32_t> words_of(const Binding& binding) {
    std::vector<std::uint32_t> words((binding.bytes + 3) / 4);
    read_buffer(binding.buffer, binding.offset, binding.bytes, words.data());
    return words;
}

class WatchedDispatch {
public:
    WatchedDispatch(Watcher& watcher, const Groups& groups) : watcher_(watcher) {
        record_.number = watcher.journal.next_dispatch();
        record_.groups = groups;
        record_.program = "program " + std::to_string(program_);
        if (watcher.is_supported) return;
        watcher.is_supported = context_is_supported();
        watcher.journal.add(Device{string(GL_VENDOR), string(GL_RENDERER), string(GL_VERSION)});
    }

    void run(std::optional<GLintptr> command, const std::function<void()>& real_dispatch) {
        attempt([&] { identify(command); });
        if (record_.unchecked.empty()) attempt([&] { run_twin(); });
        std::vector<std::vector<std::uint32_t>> before;
        if (is_valid_) {
            attempt([&] { check_barriers(); });
            attempt([&] {
                if (!watcher_.journal.wants_digests()) return;
                for (const Binding& binding : bindings_)
                    before.push_back(words_of(binding));
                record_.recorded = true;
            });
        }
        // Without digests the line can go first, in case the dispatch is the program's end.
        if (!record_.recorded) watcher_.journal.add(record_);
        real_dispatch();
        if (!record_.recorded) return;
        attempt([&] { take_digests(before); });
        watcher_.journal.add(record_);
    }

private:
    /// No exception may reach the program.
    void attempt(const std::function<void()>& step) {
        try {
            if (!*watcher_.is_supported)
                throw Unchecked("the context is not OpenGL 4.5, or 4.3 with ARB_direct_state_access");
            const QuietDebugOutput quiet;
            step();
        } catch (const std::exception& error) {
            if (record_.unchecked.empty()) record_.unchecked = error.what();
        }
    }

    void identify(std::optional<GLintptr> command) {
        if (program_ == 0) throw Unchecked("no compute program is in use");
        const Programs::Program& known = watcher_.programs.find(program_);
        for (const std::string& label : {known.shader_label, label_of(GL_PROGRAM, program_)}) {
            if (!label.empty()) record_.program = label;
        }
        party_ = {record_.program, record_.number, known.source};
        record_.shader = known.source ? known.source->digest() : 0;
        if (program_integer(program_, GL_LINK_STATUS) == 0) throw Unchecked("its last link failed");
        if (command) read_command(static_cast<std::uint64_t>(*command));
        for (GLuint axis = 0; axis < 3; ++axis) {
            if (record_.groups[axis] > integer(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis))
                throw Unchecked("the dispatch has more groups than the driver allows");
        }
        bindings_ = bindings_of(program_);
        for (const Binding& binding : bindings_) {
            if (binding.bytes != 0 && !is_readable(binding.buffer))
                throw Unchecked("the buffer at " + binding.name() + " is mapped");
        }
        footprints_.resize(bindings_.size());
        is_valid_ = true;
    }

    void read_command(std::uint64_t offset) {
        const GLuint buffer = bound_buffer(GL_DISPATCH_INDIRECT_BUFFER);
        const std::uint64_t size = buffer_size(buffer);
        if (offset % 4 != 0 || offset > size || size - offset < sizeof(Groups) || !is_readable(buffer))
            throw Unchecked("its indirect command cannot be read");
        watcher_.check(party_, {buffer_use(buffer, offset, sizeof(Groups), command_bit)});
        read_buffer(buffer, offset, sizeof(Groups), record_.groups.data());
    }

    void run_twin() {
        Twin& twin = watcher_.programs.twin_of(program_, watcher_.journal);
        // The twin takes the program's place for a moment, which these would not survive.
        if (integer(GL_CURRENT_PROGRAM) != 0 && program_integer(program_, GL_DELETE_STATUS) != 0)
            throw Unchecked("it was deleted while in use");
        if (integer(GL_TRANSFORM_FEEDBACK_ACTIVE) > integer(GL_TRANSFORM_FEEDBACK_PAUSED))
            throw Unchecked("transform feedback is active");
        if (counts_invocations()) throw Unchecked("a query is counting its invocations");

        LogChecker checker = twin.run(program_, bindings_, record_.groups);
        for (const Finding& finding : checker.findings(party_))
            watcher_.journal.add(finding);
        footprints_ = std::move(checker.footprints);
        image_sites_ = std::move(checker.image_sites);
        twin_ = &twin;
    }

    void check_barriers() {
        const Groups& groups = record_.groups;
        if (std::count(groups.begin(), groups.end(), 0U) != 0) return;
        std::vector<Use> static_uses = sampler_uses(program_);
        std::vector<Use> uses;
        for (std::size_t i = 0; i < bindings_.size(); ++i) {
            const Binding& binding = bindings_[i];
            if (binding.target == GL_UNIFORM_BUFFER)
                static_uses.push_back(buffer_use(binding.buffer, binding.offset, binding.bytes, uniform_bit));
            for (const Access access : {Access::read, Access::atomic, Access::write})
                uses.push_back({{false, binding.buffer},
                                access,
                                footprints_[i].stretches(access, binding.offset),
                                &binding.bit()});
        }
        for (const std::uint32_t number : image_sites_) {
            const Site& site = twin_->shader().sites[number];
            const bool reads = site.access == Access::read;
            // Which texels were written is not known, so writes count as atomic: they never clash with each
            // other.
            Use use = image_use(program_, twin_->shader().variables[site.variable].name,
                                reads ? Access::read : Access::atomic);
            for (Stretch& stretch : use.stretches)
                stretch.line = site.line;
            (reads ? static_uses : uses).push_back(std::move(use));
        }
        watcher_.check(party_, uses);
        watcher_.check(party_, static_uses);
        for (Use& use : uses)
            watcher_.barriers.record(party_, std::move(use));
    }

    /// Named after the first block on the binding point.
    [[nodiscard]] BufferRecord describe_buffer(std::uint32_t which) const {
        BufferRecord buffer{bindings_[which].name(), bindings_[which].blocks.front(), bindings_[which].bytes};
        if (twin_ == nullptr) return buffer;
        for (const Block& block : twin_->shader().blocks) {
            const Variable& variable = twin_->shader().variables[block.variable];
            const Shape* array = variable.open_array();
            if (array == nullptr || twin_->binding_for(block, bindings_) != which) continue;
            const std::string element = variable.spell(
                static_cast<std::uint32_t>(&block - twin_->shader().blocks.data()), array->offset);
            buffer.name = element.substr(0, element.rfind(array->name + "[0]") + array->name.size());
            buffer.first_element = array->offset;
            buffer.element_bytes = array->stride;
            break;
        }
        return buffer;
    }

    /// The twin does not log the reads of a uniform block. Its padding may hold anything.
    void read_all_members(std::uint32_t which) {
        for (const Block& block : twin_->shader().blocks) {
            if (twin_->binding_for(block, bindings_) != which) continue;
            std::vector<Span> spans;
            twin_->shader().variables[block.variable].shape.add_spans(0, spans);
            for (const Span& span : spans) {
                if (span.offset + span.size <= bindings_[which].bytes)
                    footprints_[which].add(Access::read, span.offset, span.size, 0);
            }
        }
    }

    void take_digests(const std::vector<std::vector<std::uint32_t>>& before) {
        record_.recorded = false;
        for (std::uint32_t i = 0; i < bindings_.size(); ++i) {
            const Binding& binding = bindings_[i];
            if (twin_ != nullptr && binding.target == GL_UNIFORM_BUFFER) read_all_members(i);
            BufferRecord buffer = describe_buffer(i);
            add_digests(buffer, twin_ == nullptr ? nullptr : &footprints_[i], before[i], words_of(binding));
            if (!buffer.read.whole.empty() || !buffer.written.whole.empty())
                record_.buffers.push_back(std::move(buffer));
        }
        for (std::size_t i = 0; twin_ != nullptr && i < twin_->shader().uniforms.size(); ++i) {
            const Uniform& uniform = twin_->shader().uniforms[i];
            if (const auto value = get_uniform(program_, uniform))
                record_.uniforms[uniform.name] =
                    digest({reinterpret_cast<const char*>(value->data()), sizeof *value});
        }
        record_.recorded = true;
    }

    Watcher& watcher_;
    const GLuint program_ = program_for(GL_COMPUTE_SHADER);
    Dispatch record_;
    Party party_;
    /// Whether GL will accept the dispatch, as far as the layer can tell.
    bool is_valid_ = false;
    std::vector<Binding> bindings_;
    std::vector<Footprint> footprints_;
    std::set<std::uint32_t> image_sites_;
    /// Set once the twin has run.
    const Twin* twin_ = nullptr;
};

void watch_dispatch(const Groups& groups, std::optional<GLintptr> command,
                    const std::function<void()>& real_dispatch) {
    if (!with_watcher(
            [&](Watcher& watcher) { WatchedDispatch(watcher, groups).run(command, real_dispatch); }))
        real_dispatch();
}

} // namespace
} // namespace glsort::watch

using glsort::watch::watch_dispatch;

void glDispatchCompute(GLuint num_groups_x, GLuint num_groups_y, GLuint num_groups_z) {
    watch_dispatch({num_groups_x, num_groups_y, num_groups_z}, std::nullopt, [&] {
        DRIVER(glDispatchCompute)(num_groups_x, num_groups_y, num_groups_z);
    });
}

void glDispatchComputeIndirect(GLintptr indirect) {
    watch_dispatch({}, indirect, [&] { DRIVER(glDispatchComputeIndirect)(indirect); });
}

// Such a shader has no twin. The hook counts and lists it.
void glDispatchComputeGroupSizeARB(GLuint num_groups_x, GLuint num_groups_y, GLuint num_groups_z,
                                   GLuint group_size_x, GLuint group_size_y, GLuint group_size_z) {
    watch_dispatch({num_groups_x, num_groups_y, num_groups_z}, std::nullopt, [&] {
        DRIVER(glDispatchComputeGroupSizeARB)
        (num_groups_x, num_groups_y, num_groups_z, group_size_x, group_size_y, group_size_z);
    });
}
