// GLSL that goes through AMD's compiler to the simulator. The program must run under it.
#include "common/gl/buffer.hpp"
#include "common/gl/error_collector.hpp"
#include "simulated_context.hpp"
#include "simulator/client/inspection.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

namespace glsort::test {
namespace {

using Word = std::uint32_t;
using Words = std::vector<Word>;

constexpr Word group_size = 128;
constexpr Word groups = 4;
constexpr Word count = groups * group_size;

struct Run {
    Words input;
    Words output;
    std::vector<std::string> findings;
};

/// `body` has the invocation's number `i`, its place `t` in the group, and random words `a` and `b`. It sets
/// `r`.
Run run(const std::string& body) {
    const Loader loader = simulated_context().loader();
    const std::string source = R"(#version 450
        #extension GL_ARB_gpu_shader_int64 : require
        layout(local_size_x = 128) in;
        layout(binding = 0) buffer Input { uint given[]; };
        layout(binding = 1) buffer Output { uint results[]; };
        shared uint words[128];
        void main() {
            uint i = gl_GlobalInvocationID.x, t = gl_LocalInvocationIndex, a = given[i], b = given[i ^ 1u], r = 0u;
            )" + body + "results[i] = r; }";
    const char* text = source.c_str();
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
    glObjectLabel(GL_PROGRAM, program, -1, "the test's kernel");

    Run result{Words(count), {}, {}};
    std::generate(result.input.begin(), result.input.end(), std::mt19937(1));
    const support::Buffer input(4 * count);
    const support::Buffer output(4 * count);
    input.upload(result.input);
    support::ErrorCollector errors;
    glUseProgram(program);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, input.id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, output.id());
    reinterpret_cast<PFNGLDISPATCHCOMPUTEPROC>(loader.get_proc("glDispatchCompute", loader.user))(groups, 1,
                                                                                                  1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    result.output = output.download(0, count);
    result.findings = errors.take();
    glUseProgram(0);
    glDeleteProgram(program);
    return result;
}

Word bits(float number) {
    Word word = 0;
    std::memcpy(&word, &number, 4);
    return word;
}

std::uint64_t wide(Word low, Word high) {
    return std::uint64_t{high} << 32 | low;
}

struct Function {
    const char* glsl;
    Word (*expected)(Word a, Word b);
};

#define FUNCTION(glsl, expected)                                                                             \
    {                                                                                                        \
        glsl, []([[maybe_unused]] Word a, [[maybe_unused]] Word b) { return Word(expected); }                \
    }
// clang-format off
const Function functions[] = {
    FUNCTION("r = a / ((b >> 20) + 1u) + a % 1000u;", a / ((b >> 20) + 1) + a % 1000),
    FUNCTION("r = uint(int(a) / int((b >> 20) + 2u)) ^ uint(abs(int(b) >> 1));", Word(int(a) / int((b >> 20) + 2)) ^ Word(std::abs(int(b) >> 1))),
    FUNCTION("r = uint(findMSB(a >> 9) + findLSB(b) + bitCount(a));", 31 - __builtin_clz(a >> 9) + __builtin_ctz(b) + __builtin_popcount(a)),
    FUNCTION("r = bitfieldInsert(a, b, 8, 8) + ((a >> 16) & 255u) * (b & 65535u);", ((a & ~0xFF00U) | (b & 255) << 8) + (a >> 16 & 255) * (b & 65535)),
    FUNCTION("uint64_t x = packUint2x32(uvec2(a, b & 1u)), y = packUint2x32(uvec2(b, a & 1u)); r = uint((min(x, y) * y + x) >> (a & 63u));",
             (std::min(wide(a, b & 1), wide(b, a & 1)) * wide(b, a & 1) + wide(a, b & 1)) >> (a & 63)),
    FUNCTION("precise float x = float(int(a)) * 0.25 - float(b); r = floatBitsToUint(floor(abs(x) / 1024.0));",
             bits(std::floor(std::fabs(float(int(a)) * 0.25F - float(b)) / 1024))),
    FUNCTION("r = uint(clamp(float(a >> 12) * 0.5 - 1000.0, 0.0, 4e5)) + uint(int(roundEven(float(b & 255u) * -0.5)));",
             Word(std::clamp(float(a >> 12) * 0.5F - 1000, 0.0F, 4e5F)) + Word(int(std::nearbyint(float(b & 255) * -0.5F)))),
    FUNCTION("vec2 h = unpackHalf2x16(a & 0x03FF03FFu | 0x64006400u); r = uint(h.x * 2.0 + h.y) + (packHalf2x16(h.yx) & 1023u);",
             3072 + 2 * (a & 1023) + 2 * (a >> 16 & 1023)),
    FUNCTION("r = uint(round(unpackUnorm2x16(a).y * 65535.0)) + uint(round(unpackUnorm4x8(b).z * 255.0));", (a >> 16) + (b >> 16 & 255)),
    FUNCTION("uint few[12]; for (uint k = 0u; k < 12u; ++k) few[k] = a * k; few[b % 12u] += 1u; r = few[a % 12u];",
             a * (a % 12) + (a % 12 == b % 12 ? 1 : 0)),
    FUNCTION("uint many[300]; for (uint k = 0u; k < 300u; ++k) many[k] = a * k; many[b % 300u] += 1u; r = many[a % 300u];",
             a * (a % 300) + (a % 300 == b % 300 ? 1 : 0)),
    FUNCTION("const uint primes[20] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71}; r = primes[a % 20u];",
             (Words{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71}[a % 20])),
    FUNCTION("words[t] = t * t; barrier(); for (uint step = 64u; step != 0u; step /= 2u) if (words[r + step] <= a >> 18) r += step;",
             std::sqrt(a >> 18)),
    FUNCTION("words[t] = a; barrier(); atomicMax(words[t ^ 1u], a); barrier(); r = atomicCompSwap(words[t], a, 0u); r ^= words[t];",
             a > b ? a : 0),
    FUNCTION("results[i] = a; atomicMin(results[i], b); r = atomicCompSwap(results[i], b, 7u); r += atomicExchange(results[i], 0u);",
             a < b ? 2 * a : b + 7),
};
// clang-format on

TEST_CASE("Compiled GLSL gives what C++ gives") {
    for (const Function& function : functions) {
        INFO(function.glsl);
        const Run result = run(function.glsl);
        Words expected;
        for (Word i = 0; i < count; ++i)
            expected.push_back(function.expected(result.input[i], result.input[i ^ 1]));
        CHECK(result.output == expected);
        CHECK(result.findings == std::vector<std::string>{});
    }
}

TEST_CASE("A fault is reported once, with its kernel, though no result shows it") {
    const auto [body, finding] = GENERATE(table<const char*, const char*>(
        {{"words[t] = b; barrier(); words[t] = a; r = words[t ^ 64u];", "a race in shared memory: group "},
         {"if (t != 5u) words[t] = a; barrier(); r = words[t ^ 64u];",
          "a use of shared memory that nothing wrote"},
         {"words[t + (a | 1u) % 2u + b / ~0u] = a; barrier(); r = words[t | 1u];",
          "an access outside shared memory of 512 bytes"},
         {"r = given[i + 1u];", "an access outside a bound range of 2048 bytes: group 3, wave "}}));
    const Run result = run(body);
    REQUIRE(result.findings.size() == 1);
    CHECK_THAT(result.findings[0], contains(std::string("in the test's kernel, ") + finding));
}

TEST_CASE("A census counts each dispatch") {
    const auto run_loop = [](const std::string& turns) {
        simulator::Census census;
        run("words[t] = a; for (uint k = 0u; k < " + turns +
            " + given[0] / ~0u; ++k) { barrier(); r = r * b + words[k]; }");
        REQUIRE(census.runs.size() == 1);
        return census.runs[0];
    };
    const simulator::KernelRun few = run_loop("10u");
    const simulator::KernelRun many = run_loop("100u");
    const Word waves = count / few.wave_width;
    CHECK(few.groups == groups);
    CHECK(few.shared_bytes == 512);
    CHECK(few.counts.barriers == 10 * waves);
    CHECK(many.counts.shared - few.counts.shared == 90 * waves);
    CHECK(many.counts.vector >= few.counts.vector + 90 * waves);
}

} // namespace
} // namespace glsort::test
