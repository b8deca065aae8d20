#include "inject/injector.hpp"

#include "trace/stage_outputs.hpp"

#include <glad/gl.h>

#include <chrono>
#include <stdexcept>
#include <thread>

namespace glsort::tool {
namespace {

using namespace detail;

// Each change keeps the later passes' writes within one element of their ranges.
constexpr const char* source = R"(#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Data { uint words[]; };
// The first word, the number of words, the change, and a bit.
layout(location = 0) uniform uvec4 job;

void main() {
    uint first = job.x;
    if (job.z == 0u) words[first] ^= 1u << job.w;
    if (job.z == 1u) for (uint i = 0u; i < job.y; ++i) words[first + i] += 1u;
    if (job.z == 2u) {
        // The last offset of 0 is that of the least digit that occurs.
        uint digit = 0u;
        while (digit + 1u < job.y && words[first + digit + 1u] == 0u) ++digit;
        words[first + digit] += 1u;
    }
}
)";

Range words_of(const Range& range, std::uint64_t first, std::uint64_t count) {
    return range.part(4 * first, 4 * count);
}

// An observer must leave the bindings as it found them.
class SavedBindings {
public:
    SavedBindings() {
        glGetIntegerv(GL_CURRENT_PROGRAM, &program_);
        glGetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &general_);
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, 0, &buffer_);
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, 0, &start_);
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, 0, &size_);
    }
    SavedBindings(const SavedBindings&) = delete;
    SavedBindings& operator=(const SavedBindings&) = delete;
    ~SavedBindings() {
        if (size_ == 0) {
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, static_cast<GLuint>(buffer_));
        } else {
            glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, static_cast<GLuint>(buffer_), start_, size_);
        }
        glBindBuffer(GL_SHADER_STORAGE_BUFFER, static_cast<GLuint>(general_));
        glUseProgram(static_cast<GLuint>(program_));
    }

private:
    GLint program_ = 0;
    GLint general_ = 0;
    GLint buffer_ = 0;
    GLint64 start_ = 0;
    GLint64 size_ = 0;
};

} // namespace

Injector::Injector(const Injection& injection) : injection_(injection) {
    if (injection.kind != Injection::Kind::damage) return;
    program_ = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
    GLint linked = GL_FALSE;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) throw std::runtime_error("the driver rejected the shader of --inject");
}

Injector::~Injector() {
    glDeleteProgram(program_);
}

void Injector::after_stage(const Plan& plan, const Buffers& buffers, const Step& step) {
    const bool in_state = injection_.stage == Stage::histogram || injection_.stage == Stage::scan;
    const auto scatters = [&](const Step& other) {
        return other.stage == Stage::scatter && other.pass == injection_.pass;
    };
    // Onesweep counts and scans every digit in one stage.
    const bool all_digits = in_state && step.kernel.shader == Shader::onesweep_histogram &&
                            std::any_of(plan.steps.begin(), plan.steps.end(), scatters);
    if (!all_digits && (step.stage != injection_.stage || step.pass != injection_.pass)) return;
    if (injection_.needs_subgroups() && !step.kernel.uses_subgroups()) return;
    reached_ = true;

    while (injection_.kind == Injection::Kind::hang)
        std::this_thread::sleep_for(std::chrono::seconds(1));
    if (injection_.kind != Injection::Kind::damage) return;
    if (in_state) return damage_state(plan, buffers, step);
    damage_element(plan, buffers, step);
}

void Injector::damage_state(const Plan& plan, const Buffers& buffers, const Step& step) const {
    const Range& state = plan.layout.state;
    const std::uint32_t row = radix * static_cast<std::uint32_t>(injection_.pass);
    if (injection_.stage == Stage::scan && step.parameters.segment_count == 0) {
        change(buffers, words_of(state, shader::state_offsets + row, radix), Change::move_first_run);
    } else if (step.pass >= 0) {
        // The first tile's count, or for segments, which use no digit offsets, its scanned count.
        change(buffers, words_of(state, shader::state_table, 1), Change::add_one);
    } else {
        // One key too many with digit 0, and the offsets that would have followed from that.
        change(buffers, words_of(state, shader::state_histograms + row, 1), Change::add_one);
        change(buffers, words_of(state, shader::state_offsets + row + 1, radix - 1), Change::add_one);
    }
}

// A key's lowest sorted bit is flipped, because no later pass reads it.
void Injector::damage_element(const Plan& plan, const Buffers& buffers, const Step& step) const {
    const Parameters& parameters = step.parameters;
    const std::uint64_t element = parameters.count_on_gpu != 0 ? 0 : parameters.count / 2;
    const std::uint64_t word = (parameters.begin_bit / 32) ^ parameters.high_word_first;
    for (const Range& range : outputs_of(plan, step).elements) {
        const std::uint64_t element_words = range.size / 4 / parameters.count;
        change(buffers, words_of(range, element * element_words + word, 1), Change::flip_bit,
               parameters.begin_bit % 32);
    }
}

void Injector::change(const Buffers& buffers, const Range& range, Change how, std::uint32_t bit) const {
    constexpr std::uint64_t greatest_alignment = 256;
    const BufferRef ref = resolve(buffers, range);
    const std::uint64_t lead = ref.offset % greatest_alignment;
    const SavedBindings saved;
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, ref.buffer, static_cast<GLintptr>(ref.offset - lead),
                      static_cast<GLsizeiptr>(lead + ref.size));
    glUseProgram(program_);
    glUniform4ui(0, static_cast<GLuint>(lead / 4), static_cast<GLuint>(ref.size / 4),
                 static_cast<GLuint>(how), bit);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

} // namespace glsort::tool
