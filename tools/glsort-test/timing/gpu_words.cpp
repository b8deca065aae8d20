#include "timing/gpu_words.hpp"

#include "common/cases/workload.hpp"

#include <algorithm>

namespace glsort::tool {
namespace {

constexpr std::uint64_t alignment = 256;
constexpr std::uint64_t bytes_a_group = 256 * 8 * 4;
// A window fits the least binding that GL guarantees, with room for the alignment.
constexpr std::uint64_t least_window = (std::uint64_t{1} << 27) - bytes_a_group;

constexpr const char* kernel = R"(
layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly buffer First { uint first[]; };
layout(std430, binding = 1) buffer Second { uint second[]; };
layout(std430, binding = 2) writeonly buffer Difference { uint differs; };
layout(location = 0) uniform uvec3 bases_and_count;

void main() {
    uint begin = gl_WorkGroupID.x * 2048u + gl_LocalInvocationIndex;
    uint words[8];
    for (uint i = 0u; i < 8u; ++i) words[i] = first[bases_and_count.x + min(begin + i * 256u, bases_and_count.z - 1u)];
    for (uint i = 0u; i < 8u; ++i)
        if (begin + i * 256u < bases_and_count.z) { USE(second[bases_and_count.y + begin + i * 256u], words[i]); }
})";

std::string kernel_that(const std::string& statement) {
    return "#define USE(word, value) " + statement + kernel;
}

// Each atomic depends on the one before, so the kernel takes long and uses little of the GPU.
constexpr const char* hold_kernel = R"(
layout(local_size_x = 1) in;
layout(std430, binding = 2) buffer Difference { uint differs; };

void main() {
    uint answer = 0u;
    for (uint turn = 0u; turn < 1000u; ++turn) answer = atomicOr(differs, answer);
})";

std::uint64_t window_bytes() {
    GLint64 binding = 0;
    GLint groups = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &binding);
    glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0, &groups);
    constexpr GLint64 large = GLint64{1} << 30;
    return binding > large + GLint64{alignment} && groups >= large / GLint64{bytes_a_group} ? large
                                                                                            : least_window;
}

/// Returns the words between the binding's start and the range.
GLuint bind(GLuint index, GLuint buffer, std::uint64_t offset, std::uint64_t size) {
    const std::uint64_t lead = offset % alignment;
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index, buffer, static_cast<GLintptr>(offset - lead),
                      static_cast<GLsizeiptr>(size + lead));
    return static_cast<GLuint>(lead / 4);
}

} // namespace

GpuWords::GpuWords()
    : copy_(kernel_that("word = value")),
      fill_(kernel_that("word = " + std::to_string(support::unwritten_word) + "u")),
      compare_(kernel_that("if (word != value) differs = 1u")), hold_(hold_kernel),
      difference_(4, nullptr, support::Reads::through_a_copy) {
    difference_.fill(0);
}

void GpuWords::copy(BufferRef source, BufferRef target) const {
    run(copy_, source, target);
}

void GpuWords::fill(BufferRef target) const {
    run(fill_, target, target);
}

void GpuWords::compare(BufferRef expected, BufferRef found) const {
    run(compare_, expected, found);
}

void GpuWords::hold() const {
    glUseProgram(hold_.id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, difference_.id());
    glDispatchCompute(1, 1, 1);
    glUseProgram(0);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

bool GpuWords::take_difference() const {
    const bool differs = difference_.download().front() != 0;
    if (differs) difference_.fill(0);
    return differs;
}

void GpuWords::run(const support::ComputeProgram& program, BufferRef first, BufferRef second) const {
    const std::uint64_t window = window_bytes();
    glUseProgram(program.id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, difference_.id());
    for (std::uint64_t done = 0; done < first.size; done += window) {
        const std::uint64_t size = std::min(window, first.size - done);
        glUniform3ui(0, bind(0, first.buffer, first.offset + done, size),
                     bind(1, second.buffer, second.offset + done, size), static_cast<GLuint>(size / 4));
        glDispatchCompute(static_cast<GLuint>((size + bytes_a_group - 1) / bytes_a_group), 1, 1);
    }
    glUseProgram(0);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

} // namespace glsort::tool
