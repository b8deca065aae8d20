// Scratch in a sparse buffer, on a driver that is made to offer those.
#include "host.hpp"

namespace glsort::test {
namespace {

using Forward = RecordingLoader::Forward;

/// Its scratch is committed in two parts.
constexpr std::uint32_t large_count = 5'000'000;

bool can_offer_them() {
    return !support::context_is_es() && get_integer(GL_MINOR_VERSION) >= 4;
}

class SparseTest : public RecordedTest {
protected:
    SparseTest() {
        gl.intercept("glGetStringi", [](GlCall& call, const Forward& forward) {
            forward();
            if (call.args[1] == 0) call.result = reinterpret_cast<std::uintptr_t>("GL_ARB_sparse_buffer");
        });
        gl.intercept("glBufferStorage", [this](GlCall& call, const Forward& forward) {
            CHECK(std::exchange(call.args[3], 0) == GL_SPARSE_STORAGE_BIT_ARB);
            sparse_name = static_cast<GLuint>(get_integer(GL_COPY_READ_BUFFER_BINDING));
            forward();
        });
        gl.intercept("glBufferPageCommitmentARB", [this](GlCall& call, const Forward&) {
            CHECK(call.args[1] % 65536 == 0);
            if (call.args[1] == committed && committed + call.args[2] <= free_bytes)
                committed += call.args[2];
        });
        gl.intercept("glCopyBufferSubData", [this](GlCall& call, const Forward& forward) {
            const auto target = static_cast<GLuint>(get_integer(GL_COPY_WRITE_BUFFER_BINDING));
            if (target != sparse_name || call.args[3] + call.args[4] <= committed) forward();
        });
    }

    Sorter sparse_sorter() {
        detail::Hooks hooks;
        hooks.edit_device = [](detail::Device& device) { device.sparse_scratch_above = 10'000; };
        hooks.single_dispatch = false;
        return value_of(detail::create_sorter(gl.loader(), {}, hooks));
    }

    static SortDesc pairs_of(std::uint32_t elements) {
        SortDesc desc;
        desc.keys = desc.values = future_buffer;
        desc.count = elements;
        return desc;
    }

    bool sorts_in_sparse_buffer(Sorter& sorter) {
        gl.clear();
        check_sorts(sorter, kinds::pairs);
        const std::vector<GlCall> bindings = calls_to({"glBindBufferRange"});
        return std::any_of(bindings.begin(), bindings.end(),
                           [this](const GlCall& call) { return call.args[2] == sparse_name; });
    }

    std::uint64_t free_bytes = UINT64_MAX;
    std::uint64_t committed = 0;
    GLuint sparse_name = 0;
};

} // namespace

TEST_CASE_METHOD(SparseTest, "prepare commits all of a sparse scratch, once, and leaks nothing") {
    if (!can_offer_them()) return report_skip("sparse buffers need OpenGL 4.4");
    long live = 0;
    count_live_objects(live);
    {
        Sorter sorter = sparse_sorter();
        CHECK_OK(sorter.prepare(pairs_of(large_count)));
        CHECK_OK(sorter.prepare(pairs_of(large_count)));
        CHECK(gl.count("glBufferStorage") == 1);
        CHECK(committed == *sorter.scratch_size(pairs_of(large_count)));
        CHECK(sorter.info().scratch_bytes == committed);
        CHECK(get_integer(GL_COPY_READ_BUFFER_BINDING) == 0);
        CHECK(sorts_in_sparse_buffer(sorter));
    }
    CHECK(live == 0);
}

TEST_CASE_METHOD(SparseTest, "an ordinary scratch stands in for one that is not wholly committed") {
    if (!can_offer_them()) return report_skip("sparse buffers need OpenGL 4.4");
    free_bytes = 32 << 20;
    Sorter sorter = sparse_sorter();
    CHECK_OK(sorter.prepare(pairs_of(large_count)));
    CHECK(committed == free_bytes);
    const std::vector<GlCall> allocations = calls_to({"glBufferData"});
    CHECK(allocations.back().args[1] == *sorter.scratch_size(pairs_of(large_count)));
    check_sorts(sorter, kinds::pairs);
}

TEST_CASE_METHOD(SparseTest, "a loader that lacks the function to commit is not refused") {
    gl.hide("glBufferPageCommitmentARB");
    Sorter sorter = recorded_sorter();
    check_sorts(sorter, kinds::pairs, 100);
}

TEST_CASE_METHOD(SparseTest, "a sort never waits for a sparse scratch, and a small one gets none") {
    Sorter sorter = sparse_sorter();
    CHECK_OK(sorter.prepare(pairs_of(10'000)));
    check_sorts(sorter, kinds::pairs);
    CHECK(gl.count("glBufferStorage") == 0);
}

} // namespace glsort::test
