#pragma once

#include <glad/gl.h>

#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace glsort::support {

/// While it lives, gathers the current context's GL errors, and its debug messages of errors and of undefined
/// behaviour. Collectors nest: the innermost hears the messages.
class ErrorCollector {
public:
    ErrorCollector();
    ErrorCollector(const ErrorCollector&) = delete;
    ErrorCollector& operator=(const ErrorCollector&) = delete;
    ~ErrorCollector();

    /// Everything since the last call, or since the context's last glGetError.
    std::vector<std::string> take();

private:
    static void GLAD_API_PTR on_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                        GLsizei length, const GLchar* message, const void* user);

    mutable std::mutex mutex_;
    mutable std::vector<std::string> messages_;
    mutable std::set<GLuint> third_party_ids_;
    void* outer_callback_ = nullptr;
    void* outer_user_ = nullptr;
    bool was_enabled_ = false;
};

} // namespace glsort::support
