// The versions and extensions that a twin must follow.
#include "tools/watch/watch_test.hpp"

namespace glsort::test {
namespace {

/// Mesa would answer with its latest version. Other drivers take no notice of these.
Command held_to(const std::string& api, const std::string& source) {
    return {"env",
            "MESA_GL_VERSION_OVERRIDE=4.3",
            "MESA_GLSL_VERSION_OVERRIDE=430",
            "MESA_GLES_VERSION_OVERRIDE=" + api.substr(2),
            "GLSORT_API=" + api,
            built("glsort_watch_host"),
            "plain",
            source};
}

void check_api(const std::string& api, const std::string& version) {
    const auto source = [&](const std::string& between) {
        return "#version " + version + R"(
            #if defined(GL_ES) != (__VERSION__ < 400)
            #error
            #endif
            layout(local_size_x = 64) in;
            layout(std430, binding = 1) buffer Out { uint results[]; };
            layout(std140, binding = 0) uniform Settings { uint offset; };
            layout(r32f, binding = 1) uniform readonly highp image2D picture;
            uniform highp sampler2D map;
            shared uint cells[64];
            void main() {
                cells[gl_LocalInvocationIndex] = uint(imageLoad(picture, ivec2(0)).x + texelFetch(map, ivec2(0), 0).x);
                )" +
               between + R"(
                results[gl_GlobalInvocationID.x + offset] = cells[63u - gl_LocalInvocationIndex];
            })";
    };
    check_faulty(watch(held_to(api, source(""))), 1, {"line 12 writes `cells[", "line 14 reads it"});
    check_clean(watch(held_to(api, source("memoryBarrierShared(); barrier();"))));
}

TEST_CASE("OpenGL 4.3 is checked") {
    check_api("gl4.3", "430");
}

TEST_CASE("OpenGL ES is checked", "[es]") {
    check_api("es3.1", "310 es");
    check_api("es3.2", "320 es");
}

TEST_CASE("Values of each type are told apart") {
    const auto store = [](const std::string& value) {
        return watch_case(
            "struct Mixed { bool flag; dvec2 wide; mat2 matrix; int list[2]; };\nshared Mixed mixed;",
            "mixed = Mixed(true, dvec2(1.0, " + value +
                "), mat2(1.0), int[](1, 2)); barrier(); o[G] = uint(mixed.wide.y);");
    };
    check_warning(store("W"), "Both store the same value");
    check_faulty(store("L"), 1, {"Race in shared memory"});
}

TEST_CASE("Images of each shape, constants and atomic counters have a twin") {
    const std::string declarations = R"(layout(r32f, binding = 2) uniform image1D line;
        layout(r32f, binding = 2) uniform image3D volume;
        layout(r32f, binding = 2) uniform imageCube cube;
        layout(r32f, binding = 2) uniform imageCubeArray cubes;
        layout(r32ui, binding = 2) uniform uimageBuffer words;
        layout(r32f, binding = 0) uniform image2D pair[2];
        layout(binding = 0) uniform atomic_uint counters[2];
        uniform sampler2D maps[2];
        const uint table[2] = uint[](3u, 5u);
        float pick(vec4 quad, mat2 matrix, uint i) { return quad[i] + matrix[i][i]; })";
    const auto store_to = [&](const std::string& row) {
        return watch_case(declarations, R"(if (b[0] != 0u) {
                imageStore(line, 0, imageLoad(volume, ivec3(0)) + imageLoad(cube, ivec3(0)) + imageLoad(cubes, ivec3(0)));
                imageAtomicAdd(words, 0, atomicCounter(counters[1]));
            }
            float value = pick(texelFetch(maps[W % 2u], ivec2(0), 0), mat2(G), L % 2u) + float(table[L % 2u]);
            imageStore(pair[W % 2u], ivec2(L % 16u, )" +
                                            row + "), vec4(value + float(G)));");
    };
    check_faulty(store_to("L / 16u"), 1, {"Race on an image", "of `pair["});
    check_clean(store_to("G / 16u"));
}

TEST_CASE("Float atomics are checked") {
    const Setup setup{"plain", "#extension GL_NV_shader_atomic_float : require\n"};
    const auto sum = [&](const std::string& between) {
        return watch_case(
            "shared float total;\nlayout(std430, binding = 0) buffer F { float sums[]; };",
            "if (L == 0u) total = 0.0; barrier();\natomicAdd(total, 0.5); atomicExchange(sums[1], 2.0);" +
                between +
                "\nif (L == 0u) atomicAdd(sums[0], total); if (G == 0u && total == 32.0) o[0] = 1u;",
            setup);
    };
    check_faulty(sum(""), 1, {"line 2 atomically updates `total`", "line 3 reads it"});
    check_clean(sum("barrier();"));
}

TEST_CASE("64-bit integers are checked") {
    const Setup setup{"plain", "#extension GL_ARB_gpu_shader_int64 : require\n"};
    const auto clamp_to = [&](const std::string& last) {
        return watch_case(
            "shared uint64_t s[2][64];",
            "s[0][L] = s[1][L] = uint64_t(G) << 33; barrier(); int64_t least = max(int64_t(b[0]) - 5l, 0l);"
            "o[G] = uint(s[0][uint(min(s[1][L] + uint64_t(least), " +
                last + "))] >> 32);",
            setup);
    };
    check_faulty(clamp_to("64ul"), 1, {"reads `s[0][64]`"});
    check_clean(clamp_to("63ul"));
}

} // namespace
} // namespace glsort::test
