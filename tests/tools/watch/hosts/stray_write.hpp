// Include it after whatever declares OpenGL's functions.
#pragma once

/// Writes one word past a buffer's end, in line 4. Returns the program's exit status.
inline int dispatch_stray_write() {
    const char* source = "#version 430\n"
                         "layout(local_size_x = 5) in;\n"
                         "layout(std430, binding = 0) buffer Words { uint words[]; };\n"
                         "void main() { words[gl_LocalInvocationIndex] = 1u; }\n";
    const GLuint shader = glCreateShader(GL_COMPUTE_SHADER);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    const GLuint program = glCreateProgram();
    glAttachShader(program, shader);
    glLinkProgram(program);
    glDeleteShader(shader);
    glUseProgram(program);

    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, 16, nullptr, GL_DYNAMIC_COPY);
    glDispatchCompute(1, 1, 1);
    glFinish();
    return glGetError() == GL_NO_ERROR ? 0 : 1;
}
