// Each dispatch: run its twin, check its barriers, run it as the program asked, and take its digests.
#include "watch/analysis/findings.hpp"
#include "watch/layer/image_check.hpp"
#include "watch/layer/records.hpp"
#include "watch/layer/watcher.hpp"
#include "watch/shader/unchecked.hpp"

#include <algorithm>
#include <utility>

namespace glsort::watch {
namespace {

using Groups = std::array<GLuint, 3>;

class WatchedDispatch {
public:
    WatchedDispatch(Watcher& watcher, const Groups& groups) : watcher_(watcher) {
        record_.number = watcher.journal.next_dispatch();
        record_.groups = groups;
        record_.program = "program " + std::to_string(program_);
        if (std::exchange(watcher.has_dispatched, true)) return;
        watcher.journal.add(Device{string(GL_VENDOR), string(GL_RENDERER), string(GL_VERSION)});
    }

    void run(std::optional<GLintptr> command, const std::function<void()>& real_dispatch) {
        attempt([&] { identify(command); });
        if (record_.unchecked.empty()) attempt([&] { check_conditions(); });
        if (record_.unchecked.empty()) {
            watcher_.journal.mark_twin(record_, true);
            attempt([&] { run_twin(); });
            watcher_.journal.mark_twin(record_, false);
        }
        std::optional<Recorder> recorder;
        if (is_valid_) attempt([&] { follow_uses(); });
        if (is_valid_ && watcher_.journal.wants_digests()) attempt([&] { recorder.emplace(bindings_); });
        // Without digests the line can go first, in case the dispatch is the program's end.
        if (!recorder) watcher_.journal.add(record_);
        real_dispatch();
        if (!recorder) return;
        attempt([&] { recorder->finish(program_, twin_ ? &*twin_ : nullptr, record_); });
        watcher_.journal.add(record_);
    }

private:
    /// No exception may reach the program.
    void attempt(const std::function<void()>& step) {
        try {
            if (!context_api().has_compute)
                throw Unchecked("the context is older than OpenGL 4.3 or OpenGL ES 3.1");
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

    void check_conditions() {
        if (watcher_.journal.is_skipped(record_)) throw Unchecked("--skip names it");
        if (++watcher_.programs.find(program_).dispatches >
            watcher_.journal.settings().dispatches_per_program)
            throw Unchecked("they come after the limit of --dispatches-per-program");
        // The twin takes the program's place for a moment, which these would not survive.
        if (integer(GL_CURRENT_PROGRAM) != 0 && program_integer(program_, GL_DELETE_STATUS) != 0)
            throw Unchecked("it was deleted while in use");
        if (integer(GL_TRANSFORM_FEEDBACK_ACTIVE) > integer(GL_TRANSFORM_FEEDBACK_PAUSED))
            throw Unchecked("transform feedback is active");
        if (counts_invocations()) throw Unchecked("a query is counting its invocations");
    }

    void run_twin() {
        Twin& twin = watcher_.programs.twin_of(program_, watcher_.journal);
        const TwinShader& shader = twin.shader();
        Attachments attachments =
            attachments_of(program_, shader, bindings_, watcher_.unfilled, watcher_.texture_targets);
        const auto checker = twin.run(program_, attachments, bindings_.size(), record_.groups,
                                      watcher_.journal.settings().memory_mib << 20);

        std::vector<Finding> findings = findings_of(checker->evidence, party_, shader, attachments.ranges);
        for (const auto& [site, block] : checker->image_sites) {
            if (auto finding =
                    check_image_unit(*attachments.images[block], party_, shader, shader.sites[site], block))
                findings.push_back(std::move(*finding));
        }
        follow_spoilt_buffers(checker->footprints, findings);
        watcher_.journal.add(std::move(findings));
        twin_.emplace(TwinResult{shader, std::move(attachments), std::move(checker->footprints),
                                 std::move(checker->image_sites)});
    }

    void follow_spoilt_buffers(const std::vector<Footprint>& footprints, std::vector<Finding>& findings) {
        bool reads_spoilt = false;
        for (std::size_t i = 0; i < bindings_.size(); ++i)
            reads_spoilt = reads_spoilt || (footprints[i].has(Access::read) &&
                                            watcher_.spoilt_buffers.count(bindings_[i].buffer) != 0);
        bool spoils = reads_spoilt;
        for (Finding& finding : findings) {
            finding.may_follow = finding.may_follow && reads_spoilt;
            spoils = spoils || !finding.is_warning;
        }
        for (std::size_t i = 0; i < bindings_.size(); ++i) {
            if (spoils && footprints[i].has_writes()) watcher_.spoilt_buffers.insert(bindings_[i].buffer);
        }
    }

    /// What the twin has seen the dispatch touch.
    [[nodiscard]] std::vector<Use> logged_uses() const {
        std::vector<Use> uses;
        for (std::size_t i = 0; i < bindings_.size(); ++i) {
            const Binding& binding = bindings_[i];
            for (const Access access : {Access::read, Access::atomic, Access::write})
                uses.push_back({{false, binding.buffer},
                                access,
                                twin_->footprints[i].stretches(access, binding.offset),
                                &binding.bit()});
        }
        for (const auto& [number, block] : twin_->image_sites) {
            const Site& site = twin_->shader.sites[number];
            Use& use = uses.emplace_back(twin_->attachments.images[block]->use);
            // A level counts as a whole, so its writes count as atomic: they never clash with each other.
            use.access = site.access == Access::read ? Access::read : Access::atomic;
            for (Stretch& stretch : use.stretches)
                stretch.position = site.position;
        }
        return uses;
    }

    /// What the dispatch may touch besides.
    [[nodiscard]] std::vector<Use> bound_uses() const {
        std::vector<Use> uses = texture_uses(program_, watcher_.texture_targets, !twin_);
        for (std::size_t i = 0; i < bindings_.size(); ++i) {
            const Binding& binding = bindings_[i];
            Use& use =
                uses.emplace_back(buffer_use(binding.buffer, binding.offset, binding.bytes, uniform_bit));
            if (binding.target == GL_UNIFORM_BUFFER) continue;
            // Where atomic operations hand out places, the shader need not write the words that its twin did.
            use.bit = nullptr;
            use.may_fill = !twin_ || (twin_->shader.depends_on_order && twin_->footprints[i].has_writes());
        }
        return uses;
    }

    void follow_uses() {
        if (std::count(record_.groups.begin(), record_.groups.end(), 0U) != 0) return;
        std::vector<Use> logged = twin_ ? logged_uses() : std::vector<Use>();
        const std::vector<Use> bound = bound_uses();
        watcher_.check(party_, logged);
        watcher_.check(party_, bound);
        watcher_.fill(logged);
        watcher_.fill(bound);
        for (Use& use : logged) {
            // Which texels were read is not kept, so a later write of the level is no finding.
            if (use.bit != &image_bit || use.access != Access::read)
                watcher_.barriers.record(party_, std::move(use));
        }
    }

    Watcher& watcher_;
    const GLuint program_ = program_for(GL_COMPUTE_SHADER);
    Dispatch record_;
    Party party_;
    /// Whether GL will accept the dispatch, as far as the layer can tell.
    bool is_valid_ = false;
    std::vector<Binding> bindings_;
    std::optional<TwinResult> twin_;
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
