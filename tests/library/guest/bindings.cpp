// Every binding of the host is as it was, whatever the library was asked to do.
#include "host.hpp"

#include <algorithm>
#include <map>

namespace glsort::test {
namespace {

using State = std::map<std::string, GLint64>;

struct IndexedTarget {
    const char* name;
    GLenum target, binding, start, size, limit;
};

constexpr std::array indexed_targets{
    IndexedTarget{"storage", GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING,
                  GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE,
                  GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS},
    IndexedTarget{"uniform", GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                  GL_UNIFORM_BUFFER_SIZE, GL_MAX_UNIFORM_BUFFER_BINDINGS},
    IndexedTarget{"atomic", GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING,
                  GL_ATOMIC_COUNTER_BUFFER_START, GL_ATOMIC_COUNTER_BUFFER_SIZE,
                  GL_MAX_ATOMIC_COUNTER_BUFFER_BINDINGS},
};

struct GenericTarget {
    const char* name;
    GLenum target, binding;
};

constexpr std::array generic_targets{
    GenericTarget{"storage", GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    GenericTarget{"uniform", GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    GenericTarget{"atomic", GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING},
    GenericTarget{"dispatch", GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    GenericTarget{"draw", GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
    GenericTarget{"array", GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    GenericTarget{"copy read", GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    GenericTarget{"copy write", GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    GenericTarget{"pack", GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    GenericTarget{"unpack", GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
};

GLuint slot_count(const IndexedTarget& target) {
    return static_cast<GLuint>(std::min(get_integer(target.limit), 16));
}

State current_state() {
    State state{{"program", get_integer(GL_CURRENT_PROGRAM)},
                {"pipeline", get_integer(GL_PROGRAM_PIPELINE_BINDING)},
                {"debug groups", get_integer(GL_DEBUG_GROUP_STACK_DEPTH)}};
    for (const GenericTarget& target : generic_targets) {
        state[std::string("generic ") + target.name] = get_integer(target.binding);
    }
    for (const IndexedTarget& target : indexed_targets) {
        for (GLuint slot = 0; slot < slot_count(target); ++slot) {
            const std::string name = target.name + (" " + std::to_string(slot));
            glGetInteger64i_v(target.binding, slot, &state[name]);
            glGetInteger64i_v(target.start, slot, &state[name + " start"]);
            glGetInteger64i_v(target.size, slot, &state[name + " size"]);
        }
    }
    return state;
}

std::vector<std::string> changes_since(const State& before) {
    std::vector<std::string> changes;
    for (const auto& [name, value] : current_state()) {
        if (value != before.at(name)) changes.push_back(name);
    }
    return changes;
}

/// Fills the slots in turn with a whole buffer, a range and nothing, starting `rotation` into that cycle.
class BusyHost {
public:
    explicit BusyHost(GLuint rotation) {
        for (const IndexedTarget& target : indexed_targets) {
            for (GLuint slot = 0; slot < slot_count(target); ++slot) {
                const GLuint form = (slot + rotation) % 3;
                if (form == 0) glBindBufferBase(target.target, slot, new_buffer());
                if (form == 1) glBindBufferRange(target.target, slot, new_buffer(), 256, 16 + 16 * slot);
                if (form == 2) glBindBufferBase(target.target, slot, 0);
            }
        }
        for (const GenericTarget& target : generic_targets) {
            glBindBuffer(target.target, rotation == 2 ? 0 : new_buffer());
        }
        glUseProgram(rotation == 2 ? 0 : program_.id());
        state_ = current_state();
    }

    [[nodiscard]] std::vector<std::string> changes() const { return changes_since(state_); }
    [[nodiscard]] bool buffers_untouched() const {
        return std::all_of(buffers_.begin(), buffers_.end(),
                           [](const Buffer& buffer) { return buffer.download() == rising(256); });
    }

private:
    GLuint new_buffer() { return buffers_.emplace_back(rising(256)).id(); }

    Program program_{GL_COMPUTE_SHADER, "layout(local_size_x = 1) in;\nvoid main() {}\n"};
    std::vector<Buffer> buffers_;
    State state_;
};

const std::vector<std::string> nothing;

void check_life_of_a_sorter(Loader loader, const BusyHost& host) {
    Options options;
    options.debug_groups = true;
    options.record_timings = true;
    {
        Sorter sorter = value_of(Sorter::create(loader, options));
        CHECK(host.changes() == nothing);
        Workload workload(sorter, kinds::records);
        CHECK(host.changes() == nothing);
        CHECK_OK(workload.prepare());
        CHECK(host.changes() == nothing);
        check_sorts(sorter, kinds::pairs);
        CHECK(host.changes() == nothing);

        Timings timings;
        sorter.poll_timings(timings);
        CHECK_OK(sorter.save_programs().status());
        CHECK_FALSE(sorter.sort(SortDesc{}).ok());
        CHECK_FALSE(sorter.create_comparator({"not GLSL", 4}).ok());
        sorter.release_scratch();
        CHECK(host.changes() == nothing);
    }
    CHECK(host.changes() == nothing);
    CHECK(host.buffers_untouched());
}

} // namespace

TEST_CASE_METHOD(GpuTest, "every kind of sort restores whole, ranged and empty bindings") {
    const BusyHost host(GENERATE(0U, 1U, 2U));
    for (const Kind& kind : all_kinds()) {
        for (const std::uint32_t count : {100U, several_tiles}) {
            CAPTURE(kind, count);
            check_sorts(shared_sorter({Path::automatic}), kind, count);
            CHECK(host.changes() == nothing);
        }
    }
    CHECK(host.buffers_untouched());
}

TEST_CASE_METHOD(GpuTest, "no call from create to destroy changes a binding") {
    check_life_of_a_sorter(shared_context().loader(), BusyHost(0));
}

TEST_CASE("a compatibility profile is served like a core one") {
    if (support::default_api().is_es) return report_skip("OpenGL ES has no profiles");
    support::ContextOptions options;
    options.compatibility_profile = true;
    const support::Context context(options);
    support::ErrorCollector errors;
    REQUIRE(get_integer(GL_CONTEXT_PROFILE_MASK) == GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
    check_life_of_a_sorter(context.loader(), BusyHost(1));
    CHECK(errors.take() == nothing);
}

TEST_CASE_METHOD(GpuTest, "a bound program pipeline stays in force") {
    GLuint pipeline = 0;
    glGenProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
    const State before = current_state();
    check_sorts(shared_sorter({Path::automatic}), kinds::pairs);
    CHECK(changes_since(before) == nothing);
    glDeleteProgramPipelines(1, &pipeline);
}

TEST_CASE_METHOD(GpuTest, "a range is restored even if its buffer has since shrunk to nothing") {
    const Buffer orphaned(1024);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, orphaned.id(), 512, 512);
    glNamedBufferData(orphaned.id(), 0, nullptr, GL_DYNAMIC_COPY);
    const State before = current_state();
    check_sorts(shared_sorter({Path::automatic}), kinds::pairs);
    CHECK(changes_since(before) == nothing);
}

// Mesa reports no error for such a range, but a stricter driver may.
TEST_CASE_METHOD(RecordedTest, "no range is bound past the end of its buffer") {
    std::size_t ranges = 0;
    std::size_t past_the_end = 0;
    gl.intercept("glBindBufferRange", [&](GlCall& call, const RecordingLoader::Forward& forward) {
        forward();
        GLint64 size = 0;
        glGetBufferParameteri64v(static_cast<GLenum>(call.args[0]), GL_BUFFER_SIZE, &size);
        ++ranges;
        if (call.args[3] + call.args[4] > static_cast<std::uint64_t>(size)) ++past_the_end;
    });
    // The host's own ranges, which the library only puts back, are not in question.
    for (GLuint index = 0; index < detail::binding_count; ++index)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, 0);
    Sorter sorter = recorded_sorter();
    for (const Kind& kind : all_kinds()) {
        CAPTURE(kind);
        Workload workload(sorter, kind, 1000);
        REQUIRE_OK(workload.prepare());
        REQUIRE_OK(workload.sort());
        CHECK(std::exchange(ranges, 0) != 0);
        CHECK(std::exchange(past_the_end, 0) == 0);
    }
}

TEST_CASE_METHOD(RecordedTest, "without restore_bindings only the documented bindings change") {
    Options options;
    options.restore_bindings = false;
    Sorter sorter = recorded_sorter(options);
    const BusyHost host(1);
    const std::array may_change{"program",   "generic storage", "generic uniform", "generic dispatch",
                                "uniform 0", "storage 0",       "storage 1",       "storage 2",
                                "storage 3", "storage 4",       "storage 5",       "storage 6"};
    for (const Kind& kind : all_kinds()) {
        check_sorts(sorter, kind);
    }
    CHECK(host.changes() != nothing);
    for (const std::string& change : host.changes()) {
        CAPTURE(change);
        CHECK(std::any_of(may_change.begin(), may_change.end(),
                          [&](const std::string& name) { return (change + " ").rfind(name + " ", 0) == 0; }));
    }

    gl.clear();
    check_sorts(sorter, kinds::pairs);
    CHECK(calls_to({"glGetIntegeri_v", "glGetInteger64i_v"}).empty());
}

} // namespace glsort::test
