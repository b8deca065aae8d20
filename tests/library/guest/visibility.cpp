// A host places no barrier around a sort. A software driver would hide a missing one, so these tests check
// both the results and the barriers in the recorded calls.
#include "host.hpp"

namespace glsort::test {
namespace {

/// The barrier bits that stand before the first dispatch in [call, end).
template <class Iterator>
std::uint64_t barriers_until_dispatch(Iterator call, Iterator end) {
    std::uint64_t bits = 0;
    for (; call != end && call->name == "glMemoryBarrier"; ++call) {
        bits |= call->args[0];
    }
    return bits;
}

constexpr GLbitfield every_buffer_use =
    GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT | GL_UNIFORM_BARRIER_BIT |
    GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
    GL_PIXEL_BUFFER_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT | GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT |
    GL_TRANSFORM_FEEDBACK_BARRIER_BIT | GL_ATOMIC_COUNTER_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
    GL_QUERY_BUFFER_BARRIER_BIT;

/// OpenGL ES allows transform feedback from an indexed draw only together with geometry shaders.
bool captures_indexed_draws() {
    return !support::context_is_es() || support::has_extension("GL_OES_geometry_shader");
}

} // namespace

TEST_CASE_METHOD(RecordedTest, "a sort has a barrier before and after it, unless the host opts out") {
    Options options;
    options.barrier_before = GENERATE(true, false);
    options.barrier_after = GENERATE(true, false);
    Sorter sorter = recorded_sorter(options);
    const bool defaults = options.barrier_before && options.barrier_after;

    for (const Kind& kind : all_kinds()) {
        if (!defaults && kind != kinds::pairs) continue;
        Workload workload(sorter, kind);
        REQUIRE_OK(workload.prepare());
        for (const std::uint32_t count : {100U, several_tiles}) {
            CAPTURE(options.barrier_before, options.barrier_after, kind, count);
            gl.clear();
            REQUIRE_OK(workload.sort(count));
            REQUIRE(dispatch_count() > 0);
            const std::vector<GlCall> work = calls_to({"glMemoryBarrier", "glDispatchCompute"});
            const std::uint64_t before = barriers_until_dispatch(work.begin(), work.end());
            const std::uint64_t after = barriers_until_dispatch(work.rbegin(), work.rend());
            // Some barrier must lie between two sorts that use the sorter's own scratch.
            CHECK(((before & GL_SHADER_STORAGE_BARRIER_BIT) != 0) ==
                  (options.barrier_before || !options.barrier_after));
            CHECK((after & every_buffer_use) == (options.barrier_after ? every_buffer_use : 0));

            if (!options.barrier_after) glMemoryBarrier(GL_ALL_BARRIER_BITS);
            CHECK(workload.mistake() == std::string());
        }
    }
}

TEST_CASE_METHOD(GpuTest, "a sort sees the keys and the count that a shader has just written") {
    const Program writer(GL_COMPUTE_SHADER, R"(
        layout(local_size_x = 100) in;
        layout(std430, binding = 0) buffer Data { uint count; uint keys[]; };
        void main() {
            keys[gl_GlobalInvocationID.x] = gl_NumWorkGroups.x * 100u - 1u - gl_GlobalInvocationID.x;
            atomicAdd(count, 1u);
        })");
    const Buffer data(Words(1 + several_tiles));
    glUseProgram(writer.id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, data.id());
    glDispatchCompute(several_tiles / 100, 1, 1);

    SortDesc desc;
    desc.count_buffer = data.ref(0, 4);
    desc.keys = data.ref(4);
    desc.count = several_tiles;
    CHECK_OK(shared_sorter({Path::automatic}).sort(desc));
    CHECK_SAME(data.download(4), rising(several_tiles));
}

TEST_CASE_METHOD(GpuTest, "a result is at once fit for attributes, indices and copies") {
    const Buffer keys(falling(several_tiles));
    const Buffer indices(Words(several_tiles, 0));
    const PointCapture capture(keys, indices);
    SortDesc desc;
    desc.keys = keys.ref();
    desc.values = indices.ref();
    desc.write_indices = true;
    desc.count = several_tiles;
    REQUIRE_OK(shared_sorter({Path::automatic}).sort(desc));

    SECTION("attributes") {
        capture.begin();
        glDrawArrays(GL_POINTS, 0, several_tiles);
        CHECK_SAME(capture.end(), rising(several_tiles));
    }
    SECTION("indices") {
        if (!captures_indexed_draws()) return report_skip("indexed draws cannot be captured");
        capture.begin();
        glDrawElements(GL_POINTS, several_tiles, GL_UNSIGNED_INT, nullptr);
        CHECK_SAME(capture.end(), falling(several_tiles));
    }
    SECTION("a copy") {
        const Buffer copy(keys.size());
        glCopyNamedBufferSubData(keys.id(), copy.id(), 0, 0, static_cast<GLsizeiptr>(keys.size()));
        CHECK_SAME(copy.download(), rising(several_tiles));
    }
}

TEST_CASE_METHOD(GpuTest, "a culled depth sort is at once fit for an indirect draw") {
    if (!captures_indexed_draws()) return report_skip("indexed draws cannot be captured");
    const Buffer positions(std::vector<float>{0, 0, -0.25F, 5, 0, -0.5F, 0, 0, -0.75F, 0, 0, -0.5F});
    const Buffer names(Words{100, 101, 102, 103});
    const Buffer indices(Words(4, 0));
    const Buffer command(Words{0, 1, 0, 0, 0});
    const PointCapture capture(names, indices);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, command.id());

    DepthSortDesc desc;
    desc.positions = positions.ref();
    desc.count = 4;
    desc.indices = indices.ref();
    desc.visible_count = command.ref(0, 4);
    desc.culling = Culling::sides;
    REQUIRE_OK(shared_sorter({Path::automatic}).sort(desc));

    capture.begin();
    glDrawElementsIndirect(GL_POINTS, GL_UNSIGNED_INT, nullptr);
    CHECK(capture.end() == Words{102, 103, 100});
}

} // namespace glsort::test
