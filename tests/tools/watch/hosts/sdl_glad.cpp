#include <glad/gl.h>

#include <SDL2/SDL_video.h>

#include "stray_write.hpp"

int main() {
    SDL_Window* window = SDL_CreateWindow("watched", 0, 0, 64, 64, SDL_WINDOW_OPENGL);
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) return 3;
    gladLoadGL([](const char* name) { return reinterpret_cast<GLADapiproc>(SDL_GL_GetProcAddress(name)); });
    return dispatch_stray_write();
}
