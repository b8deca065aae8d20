// Arrays, buffers and images that are too short, unfilled or bound wrongly. Each has a right program beside
// it.
#include "tools/watch/watch_test.hpp"

namespace glsort::test {
namespace {

TEST_CASE("An index past a local or uniform array is out of bounds", "[any-api]") {
    const auto with_indices = [](const std::string& local, const std::string& weight) {
        return watch_case("uniform float weights[3];",
                          "uint own[4] = uint[](G, b[0], b[1], b[2]);\no[G] = own[" + local +
                              "] + uint(weights[" + weight + "]);");
    };
    check_faulty(
        with_indices("L == 9u ? 4u : 0u", "L == 7u ? 3u : 0u"), 2,
        {"line 2 uses `own[4]` in invocation 9", "`own` has 4 elements", "`weights` has 3 elements"});
    check_clean(with_indices("L % 4u", "L % 3u"));
}

TEST_CASE("A uniform block is held to its arrays and its range", "[any-api]") {
    const std::string block =
        "layout(std140, binding = 0) uniform Settings { uvec4 first[4]; uvec4 rest[12]; };";
    const std::string read_all = "o[G] = first[L % 4u].x + rest[L % 12u].y;";
    check_faulty(watch_case(block, read_all, {"short-uniforms"}), 1,
                 {"reads `rest[0].y`", "uniform binding 0 has 64 bytes, of the block's 256"});
    check_faulty(watch_case(block, "o[G] = first[L % 5u].x;"), 1,
                 {"reads `first[4]`", "`first` has 4 elements"});
    check_warning(watch_case(block, "o[G] = first[L % 4u].x;", {"short-uniforms"}),
                  "stays within the part of `Settings` that is bound");
    check_clean(watch_case(block, read_all));
}

TEST_CASE("A buffer must be filled before it is read", "[any-api]") {
    const std::string count = "atomicAdd(b[500u + L], 1u);";
    check_faulty(watch_case("", count, {"unfilled"}), 1,
                 {"Read of an unwritten buffer", "atomically updates `b[5", "made without data"});
    check_faulty(watch_case("", "if (G == 3u) o[0] = b[511] + b[512];", {"half-filled"}), 1,
                 {"reads `b[512]`", "scene:1:30 |"});
    check_clean(watch_case("", "b[G] = G; o[G] = b[G];", {"unfilled"}));
    for (const char* setup : {"mapped", "cleared"})
        check_clean(watch_case("", count, {setup}));
}

TEST_CASE("An image must be bound as the shader uses it", "[any-api][images]") {
    const auto store = [&](const std::string& setup) {
        return watch_case("layout(r32f, binding = 0) uniform writeonly highp image2D picture;",
                          "imageStore(picture, ivec2(G % 16u, G / 16u), vec4(G));", {setup});
    };
    check_faulty(store("no-image"), 1, {"line 1 writes `picture`, but image unit 0 has no texture"});
    check_faulty(store("read-only-image"), 1, {"is bound with GL_READ_ONLY"});
    check_faulty(store("wide-image"), 1,
                 {"is bound as GL_R32F, of 32 bits, and the texels of texture", "have 128"});
    check_faulty(store("wide-unit"), 1,
                 {"is bound as GL_RGBA32F, of 128 bits, and the shader declares GL_R32F"});
    check_warning(store("other-format"), "is bound as GL_R32UI");
    check_clean(store("plain"));
}

} // namespace
} // namespace glsort::test
