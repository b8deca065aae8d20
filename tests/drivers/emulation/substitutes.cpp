// These test the emulation itself. If a part of it did nothing, the tests that use it would pass all the
// same.
#include "emulation_test.hpp"

#include "self_check/self_check.hpp"

#include <algorithm>
#include <stdexcept>

namespace glsort::test {
namespace {

constexpr std::uint32_t group_size = 256;
constexpr std::uint32_t groups = 5;

/// The value of a GLSL expression in each invocation of each group, in the driver's own order.
Words evaluate(const Hooks& hooks, const std::string& expression) {
    const detail::Kernel kernel = detail::probe_step().kernel;
    const auto edit = [&](std::string_view file, std::string& text) {
        if (file == kernel.file.c_str()) {
            text = "#include \"include/subgroup.glsl\"\n"
                   "void main() { WIDTH(gl_GlobalInvocationID.x) = " +
                   expression + "; }\n";
        }
        hooks.edit_shader(file, text);
    };
    const std::string source = kernel_source(kernel, detail::device_of(shared_sorter({})), nullptr, edit);
    const char* text = source.c_str();
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
    const Buffer results(Words(std::size_t{groups} * group_size));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, results.id());
    glUseProgram(program);
    glDispatchCompute(groups, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glUseProgram(0);
    glDeleteProgram(program);
    return results.download();
}

} // namespace

TEST_CASE_METHOD(GpuTest, "emulated subgroups have the lanes that were asked for") {
    Hooks hooks;
    emulation::emulate_subgroups(hooks, {64, Permutation::reversed});
    // Invocations 192 to 255 are lanes 63 to 0 of one subgroup, so 200 is lane 55: bit 23 of the high word.
    const Words votes = evaluate(hooks, "subgroup_ballot(gl_LocalInvocationIndex == 200u).y");
    CHECK(Words{votes[191], votes[192], votes[255]} == Words{0, 1U << 23, 1U << 23});
    const Words below = evaluate(hooks, "subgroup_lanes_below().y");
    CHECK(Words{below[200], below[223], below[255]} == Words{(1U << 23) - 1, 0, 0});
}

TEST_CASE_METHOD(GpuTest, "invocations and groups are permuted as asked") {
    Hooks hooks;
    emulation::permute_invocations(hooks, Permutation::xor_32);
    emulation::permute_groups(hooks, Permutation::odd_first);
    const Words found = evaluate(hooks, "group_index() * 1000u + invocation_index()");
    CHECK(Words{found[0], found[256 + 33], found[512 + 255], found[768], found[1024 + 64]} ==
          Words{1032, 3001, 223, 2032, 4096});
}

TEST_CASE_METHOD(GpuTest, "an edit that no longer applies is an error") {
    Hooks hooks;
    CHECK_THROWS_AS(emulation::append(hooks, "include/gone.glsl", ""), std::logic_error);
    emulation::replace(hooks, "include/group.glsl", "text that is gone", "");
    CHECK_THROWS_AS(evaluate(hooks, "0u"), std::logic_error);
}

} // namespace glsort::test
