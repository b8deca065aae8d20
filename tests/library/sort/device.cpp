// Mesa falls back to llvmpipe without a word, so a run states what it expects to meet:
//   GLSORT_EXPECT_RENDERER      a part of GL_RENDERER
//   GLSORT_EXPECT_SUBGROUP_API  none, khr or arb
//   GLSORT_EXPECT_WIDTH         the measured subgroup width, 0 without subgroups
#include "sort_test.hpp"

namespace glsort::test {

TEST_CASE_METHOD(GpuTest, "the device is the expected one, and offers every path if it has subgroups",
                 "[core]") {
    const Sorter& sorter = shared_sorter({Path::automatic});
    const detail::SubgroupApi api = detail::device_of(sorter).subgroup_api;
    const std::array<std::string, 3> api_names{"none", "khr", "arb"};

    const Info& info = sorter.info();
    CHECK_THAT(info.renderer, contains(environment("GLSORT_EXPECT_RENDERER")));
    if (const std::string expected = environment("GLSORT_EXPECT_SUBGROUP_API"); !expected.empty()) {
        CHECK(api_names.at(static_cast<std::size_t>(api)) == expected);
    }
    if (const std::string expected = environment("GLSORT_EXPECT_WIDTH"); !expected.empty()) {
        CHECK(std::to_string(info.subgroup_width) == expected);
    }
    const std::string vector_bits = environment("LP_NATIVE_VECTOR_WIDTH");
    // llvmpipe has no subgroup operations on ES.
    const bool is_desktop = info.gl_version.rfind("OpenGL ES", 0) != 0;
    if (!vector_bits.empty() && info.renderer.rfind("llvmpipe", 0) == 0 && is_desktop) {
        CHECK(std::to_string(info.subgroup_width * 32) == vector_bits);
    }
    // Otherwise the other tests would pass on fewer paths than they seem to cover.
    CHECK(offered_paths().size() == (info.subgroup_width == 0 ? 1 : 3));
}

TEST_CASE_METHOD(GpuTest, "info describes the context and the path", "[core]") {
    const support::DeviceIdentity& identity = shared_context().identity();
    for (const Path path : offered_paths()) {
        const Info& info = shared_sorter({path}).info();
        CHECK(info.vendor == identity.vendor);
        CHECK(info.renderer == identity.renderer);
        CHECK(info.gl_version == identity.version);
        CHECK(info.software_renderer == identity.software);
        CHECK(info.path == path);
        CHECK((info.subgroup_width == 0) == (path == Path::portable));
    }
}

TEST_CASE_METHOD(GpuTest, "the automatic path sorts without stepping down", "[core]") {
    CaseRunner& runner = shared_runner({Path::automatic});
    check_case(runner, pairs_case(100));
    check_case(runner, pairs_case(10'000));
    CHECK(runner.sorter().info().path != Path::automatic);
    CHECK(needless_step_down(runner.sorter()) == std::string());
}

} // namespace glsort::test
