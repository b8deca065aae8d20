#include "common/gl/error_collector.hpp"

#include <utility>

namespace glsort::support {
namespace {

constexpr std::size_t max_messages = 32;

std::string error_name(GLenum error) {
    switch (error) {
    case GL_INVALID_ENUM: return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE: return "GL_INVALID_VALUE";
    case GL_INVALID_OPERATION: return "GL_INVALID_OPERATION";
    case GL_STACK_OVERFLOW: return "GL_STACK_OVERFLOW";
    case GL_STACK_UNDERFLOW: return "GL_STACK_UNDERFLOW";
    case GL_OUT_OF_MEMORY: return "GL_OUT_OF_MEMORY";
    case GL_CONTEXT_LOST: return "GL_CONTEXT_LOST";
    default: return "GL error " + std::to_string(error);
    }
}

} // namespace

ErrorCollector::ErrorCollector() : was_enabled_(glIsEnabled(GL_DEBUG_OUTPUT) == GL_TRUE) {
    glGetPointerv(GL_DEBUG_CALLBACK_FUNCTION, &outer_callback_);
    glGetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &outer_user_);
    glDebugMessageCallback(on_message, this);
    glEnable(GL_DEBUG_OUTPUT);
    // Otherwise a driver's thread could deliver a message after this object is gone.
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

ErrorCollector::~ErrorCollector() {
    glDebugMessageCallback(reinterpret_cast<GLDEBUGPROC>(outer_callback_), outer_user_);
    if (!was_enabled_) glDisable(GL_DEBUG_OUTPUT);
}

void ErrorCollector::on_message(GLenum source, GLenum type, GLuint id, GLenum /*severity*/,
                                GLsizei /*length*/, const GLchar* message, const void* user) {
    // A rejected shader is no GL error: the library reports it as a status or a step down.
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
    if (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) return;
    const auto& self = *static_cast<const ErrorCollector*>(user);
    const std::lock_guard<std::mutex> lock(self.mutex_);
    // The simulator tells of a fault in each dispatch that has it.
    if (source == GL_DEBUG_SOURCE_THIRD_PARTY && !self.third_party_ids_.insert(id).second) return;
    if (self.messages_.size() < max_messages) self.messages_.emplace_back(message);
}

std::vector<std::string> ErrorCollector::take() {
    std::vector<std::string> errors;
    // The bound is for a lost context, which may report the loss for ever.
    while (errors.size() < max_messages) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR) break;
        errors.push_back(error_name(error));
        if (error == GL_CONTEXT_LOST) break;
    }
    const std::lock_guard<std::mutex> lock(mutex_);
    errors.insert(errors.end(), messages_.begin(), messages_.end());
    messages_.clear();
    third_party_ids_.clear();
    return errors;
}

} // namespace glsort::support
