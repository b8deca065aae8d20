#pragma once

#include <glad/gl.h>

namespace viewer {

/// Owns one GL name of a kind that has glCreate* and glDelete* functions.
class GlObject {
public:
    GlObject(PFNGLCREATEBUFFERSPROC create, PFNGLDELETEBUFFERSPROC destroy) : destroy_(destroy) {
        create(1, &name_);
    }
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    ~GlObject() { destroy_(1, &name_); }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    PFNGLDELETEBUFFERSPROC destroy_;
    GLuint name_ = 0;
};

} // namespace viewer
