// A small radix sort that does not use glsort, with a switch for each classic fault. It is there to be
// watched:
//
//     glsort-test watch -- glsort-faulty-sort 1000 lockstep-64
#include "common/gl/context.hpp"
#include "shaders.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <iostream>
#include <map>
#include <random>
#include <set>

namespace {

struct Fault {
    /// For the shaders. The others are faults of this file.
    std::string macro;
    std::string help;
};

const std::map<std::string, Fault> known_faults{
    {"lockstep-64", {"LOCKSTEP_64", "the scan trusts runs of 64 invocations to move together"}},
    {"lockstep-4", {"LOCKSTEP_4", "the same for runs of 4, which most GPUs forgive"}},
    {"no-barrier", {"NO_BARRIER", "the histogram is read while others still count"}},
    {"uncleared", {"UNCLEARED", "the histogram is never cleared"}},
    {"past-the-range", {"PAST_THE_RANGE", "one key too many is loaded, and ignored"}},
    {"past-the-array", {"PAST_THE_ARRAY", "one total too many is loaded from shared memory, and ignored"}},
    {"no-memory-barrier", {"", "nothing stands between the scan and the scatter"}},
    {"wrong-barrier-bit", {"", "the result is read back after the barrier for shaders"}},
};

using Faults = std::set<std::string>;
using Keys = std::vector<GLuint>;

constexpr GLuint tile_size = 256;
constexpr GLuint digit_bits = 4;
constexpr GLuint most_keys = 65535 * tile_size;

GLuint make_program(const char* label, const char* body, const Faults& faults) {
    std::string source = "#version 450\n";
    for (const std::string& fault : faults) {
        if (const std::string& macro = known_faults.at(fault).macro; !macro.empty())
            source += "#define " + macro + "\n";
    }
    source += std::string("#line 1\n") + body;
    const char* text = source.c_str();
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        std::array<char, 4096> log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        throw std::runtime_error(std::string(label) + ": " + log.data());
    }
    glObjectLabel(GL_PROGRAM, program, -1, label);
    return program;
}

GLuint make_buffer(const char* label, const Keys& words) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, static_cast<GLsizeiptr>(words.size() * 4), words.data(), GL_DYNAMIC_COPY);
    glObjectLabel(GL_BUFFER, buffer, -1, label);
    return buffer;
}

Keys sort_on_gpu(Keys keys, const Faults& faults) {
    const auto count = static_cast<GLuint>(keys.size());
    const GLuint tiles = (count + tile_size - 1) / tile_size;
    const GLuint count_digits = make_program("count", count_glsl, faults);
    const GLuint scan = make_program("scan", scan_glsl, faults);
    const GLuint scatter = make_program("scatter", scatter_glsl, faults);
    std::array<GLuint, 3> buffers{make_buffer("front", keys), make_buffer("back", Keys(count)),
                                  make_buffer("table", Keys(tiles << digit_bits))};

    for (GLuint shift = 0; shift < 32; shift += digit_bits) {
        const auto dispatch = [&](GLuint program, GLuint groups) {
            glUseProgram(program);
            glUniform1ui(glGetUniformLocation(program, "count"), count);
            glUniform1ui(glGetUniformLocation(program, "shift"), shift);
            glDispatchCompute(groups, 1, 1);
        };
        glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, buffers.size(), buffers.data());
        dispatch(count_digits, tiles);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        dispatch(scan, 1);
        if (faults.count("no-memory-barrier") == 0) glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        dispatch(scatter, tiles);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        std::swap(buffers[0], buffers[1]);
    }
    if (faults.count("wrong-barrier-bit") == 0) glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(buffers[0], 0, static_cast<GLsizeiptr>(keys.size() * 4), keys.data());
    return keys;
}

int print_usage() {
    std::cerr << "usage: glsort-faulty-sort COUNT [FAULT...]\nCOUNT is from 1 to " << most_keys
              << ". The faults:\n";
    for (const auto& [name, fault] : known_faults)
        std::cerr << "  " << name << ": " << fault.help << '\n';
    return 2;
}

int run(GLuint count, const Faults& faults) {
    const glsort::support::Context context;
    Keys keys(count);
    std::generate(keys.begin(), keys.end(), std::mt19937());
    const Keys found = sort_on_gpu(keys, faults);
    std::sort(keys.begin(), keys.end());
    const auto wrong = std::mismatch(keys.begin(), keys.end(), found.begin()).first;
    if (wrong != keys.end()) {
        std::cout << "wrong from key " << wrong - keys.begin() << " of " << count << '\n';
        return 1;
    }
    std::cout << "sorted " << count << " keys\n";
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 2) return print_usage();
    const std::string_view number = argv[1];
    GLuint count = 0;
    const char* end = number.data() + number.size();
    if (std::from_chars(number.data(), end, count).ptr != end || count == 0 || count > most_keys)
        return print_usage();
    const Faults faults(argv + 2, argv + argc);
    for (const std::string& fault : faults) {
        if (known_faults.count(fault) == 0) return print_usage();
    }
    try {
        return run(count, faults);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 3;
    }
}
