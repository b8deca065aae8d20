// Races on buffers and images, and divergent barriers. Each faulty program has a right one beside it.
// No loop here waits without a bound, and a barrier under a condition leaves out whole subgroups, so no GPU
// hangs.
#include "tools/watch/watch_test.hpp"

namespace glsort::test {
namespace {

TEST_CASE("A plain update of one word of a buffer is a race", "[any-api]") {
    check_faulty(watch_case("", "b[0] += 1u;"), 1,
                 {"Race on a buffer", "line 1 writes `b[0]`", "FAULTY: 1 finding, 1 of 1"});
    check_faulty(watch_case("", "if (L == 0u) c[0] += 1u;"), 1, {"does not order two groups"});
    check_clean(watch_case("", "atomicAdd(b[0], 1u); b[1u + G] += 1u;"));
}

TEST_CASE("barrier() does not order two groups", "[any-api]") {
    const std::string array = GENERATE("b", "c");
    check_faulty(watch_case("", array + "[G] = G; memoryBarrierBuffer(); barrier(); o[G] = " + array +
                                    "[(G + 64u) % 256u];"),
                 1, {"Race on a buffer", "barrier() does not order two groups"});
}

TEST_CASE("Within a group, a buffer needs coherent and a memory barrier", "[any-api]") {
    const std::string fence = "memoryBarrierBuffer() must come before it";
    const std::string coherent = "`b` must be declared `coherent`";
    check_faulty(watch_case("", "b[G] = G; barrier(); o[G] = b[G ^ 63u];"), 1, {fence + ", and " + coherent});
    check_faulty(watch_case("", "b[G] = G; memoryBarrierBuffer(); barrier(); o[G] = b[G ^ 63u];"), 1,
                 {"hide the write: " + coherent});
    check_faulty(watch_case("", "c[G] = G; barrier(); o[G] = c[G ^ 63u];"), 1, {fence + "."});
    check_faulty(watch_case("", "c[G] = G; memoryBarrierBuffer(); o[G] = c[G ^ 63u];"), 1,
                 {"with no barrier() between"});
    check_clean(watch_case("", "c[G] = G; groupMemoryBarrier(); barrier(); o[G] = c[G ^ 63u];"
                               "uint old = b[G ^ 63u]; barrier(); b[G] = old + 1u;"));
}

TEST_CASE("The last group may read what the others have fenced and reported", "[any-api]") {
    const auto last_group_reads = [](const std::string& array, const std::string& fence) {
        return watch_case("shared bool is_last;",
                          array + "[1u + G] = G;" + fence +
                              "barrier(); if (L == 0u) is_last = atomicAdd(c[0], 1u) == 3u; barrier();"
                              "if (is_last) { for (uint i = 0u; i < 4u; ++i) o[L] += " +
                              array + "[1u + 64u * i + L]; if (L == 0u) c[0] = 0u; }");
    };
    check_clean(last_group_reads("c", "memoryBarrierBuffer();"));
    check_faulty(last_group_reads("c", ""), 1, {"does not order two groups"});
    check_faulty(last_group_reads("c", "groupMemoryBarrier();"), 1, {"does not order two groups"});
    check_faulty(last_group_reads("b", "memoryBarrierBuffer();"), 1, {"`b` must be declared `coherent`"});
}

TEST_CASE("A look-back is clean if it fences its data and waits for the flag", "[any-api]") {
    const auto look_back = [](const std::string& fence, const std::string& publish, const std::string& flag) {
        return watch_case(
            "", "if (L != 0u) return; uint tile = atomicAdd(c[0], 1u); c[10u + tile] = tile;" + fence +
                    publish + "bool is_ready = false; for (uint i = 0u; i < 2000u && tile != 0u; ++i) if (" +
                    flag + " != 0u) { is_ready = true; break; } if (is_ready) o[tile] = c[9u + tile];");
    };
    const std::string fence = "memoryBarrierBuffer();";
    check_clean(look_back(fence, "atomicExchange(c[2u + tile], 1u);", "atomicOr(c[1u + tile], 0u)"));
    check_clean(look_back(fence, "c[2u + tile] = 1u;", "c[1u + tile]"));
    check_faulty(look_back("", "atomicExchange(c[2u + tile], 1u);", "atomicOr(c[1u + tile], 0u)"), 1,
                 {"writes `c[1"});
    check_faulty(look_back(fence, "atomicExchange(c[2u + tile], 1u);", "tile"), 1, {"writes `c[1"});
}

TEST_CASE("A blur in place is a race on an image", "[any-api][images]") {
    const std::string images = "layout(r32f, binding = 0) uniform highp image2D first;\n"
                               "layout(r32f, binding = 1) uniform highp image2D second;";
    const auto blur_into = [&](const std::string& target, const Setup& setup) {
        return watch_case(images,
                          "ivec2 at = ivec2(G % 16u, G / 16u);"
                          "imageStore(" +
                              target + ", at, imageLoad(first, at) + imageLoad(first, at + ivec2(0, 1)));",
                          setup);
    };
    check_faulty(blur_into("first", {"plain"}), 1, {"Race on an image", "writes texel (", ") of `first`"});
    check_faulty(blur_into("second", {"one-image"}), 1, {"Race on an image"});
    check_clean(blur_into("second", {"plain"}));
}

TEST_CASE("All of a group's invocations must reach a barrier()", "[any-api]") {
    const std::string shared = "shared uint s[64];";
    check_faulty(
        watch_case(shared, "if (G >= 200u) return;\ns[L] = G;\nbarrier();\no[G] = s[L ^ 1u];"), 1,
        {"A barrier() that not all invocations reach",
         "line 3 is reached by 8 of the 64 invocations of group 3, but invocation 8 ends without it"});
    check_faulty(watch_case(shared, "s[L] = G; if (L < 32u + b[0]) barrier(); o[G] = s[L ^ 1u];"), 1,
                 {"is reached by 32 of the 64", "scene:1:31 |"});
    check_clean(watch_case(
        shared, "if (G >= 192u) return; s[L] = G; if (W < 2u + b[0]) { barrier(); o[G] = s[L ^ 1u]; }"));
}

} // namespace
} // namespace glsort::test
