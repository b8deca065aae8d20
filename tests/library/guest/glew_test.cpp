#include "glew_host.hpp"

#include "support/gpu_test.hpp"

namespace glsort::test {

TEST_CASE("a host that loads OpenGL with GLEW sorts in either profile") {
    support::ContextOptions options;
    options.compatibility_profile = GENERATE(false, true);
    const support::Context context(options);

    const GlewFrame frame = sort_in_glew_host(context.loader(), falling(20'000));
    REQUIRE(frame.loaded);
    CHECK_OK(frame.status);
    CHECK_SAME(frame.keys, rising(20'000));
    CHECK(frame.binding_kept);
    CHECK_FALSE(frame.gl_error);
}

} // namespace glsort::test
