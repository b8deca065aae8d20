// Links libGL, and loads nothing.
#define GL_GLEXT_PROTOTYPES
#include <GL/glx.h>

#include "stray_write.hpp"

int main() {
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) return 3;
    int count = 0;
    GLXFBConfig config = *glXChooseFBConfig(display, 0, nullptr, &count);
    GLXContext context = glXCreateNewContext(display, config, GLX_RGBA_TYPE, nullptr, True);
    const int size[] = {GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
    const GLXPbuffer surface = glXCreatePbuffer(display, config, size);
    glXMakeContextCurrent(display, surface, surface, context);
    return dispatch_stray_write();
}
