// What the scenes of glsort_watch_host share. scenes.cpp lists them.
#pragma once

#include "common/gl/buffer.hpp"

#include <string>

namespace glsort::scenes {

using support::Buffer;
using Words = std::vector<GLuint>;
using Strings = std::vector<const char*>;

GLuint make_program(GLenum stage, const Strings& strings);
/// Dispatches the program under the label "scene", and throws if that changes the context's state.
void dispatch_scene(GLuint program, GLuint columns, GLuint rows);

void run_setup(const std::string& setup, GLuint program);
void run_uses(bool right_bit);

} // namespace glsort::scenes
