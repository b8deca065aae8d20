#include "image.hpp"

#include "common/io/files.hpp"
#include "gl_object.hpp"

#include <stb_image_write.h>

#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace viewer {

Image capture(int width, int height, const std::function<void()>& draw) {
    const GlObject color(glCreateRenderbuffers, glDeleteRenderbuffers);
    const GlObject framebuffer(glCreateFramebuffers, glDeleteFramebuffers);
    glNamedRenderbufferStorage(color.name(), GL_RGBA8, width, height);
    glNamedFramebufferRenderbuffer(framebuffer.name(), GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color.name());
    if (glCheckNamedFramebufferStatus(framebuffer.name(), GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("the driver cannot draw a picture of this size: choose a smaller one");
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glViewport(0, 0, width, height);
    draw();

    const std::size_t row_bytes = 3 * static_cast<std::size_t>(width);
    Image image{width, height, std::vector<std::uint8_t>(row_bytes * static_cast<std::size_t>(height))};
    // GL counts rows from the bottom.
    for (int row = 0; row < height; ++row) {
        std::uint8_t* const pixels = &image.rgb[row_bytes * static_cast<std::size_t>(row)];
        glReadPixels(0, height - 1 - row, width, 1, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    }
    return image;
}

bool holds_other_data(const std::string& file) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error) || std::filesystem::is_empty(file, error))
        return false;
    std::string start(4, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), 4);
    return start != "\x89PNG";
}

void write_png(const Image& image, const std::string& file) {
    std::string png;
    const auto append = [](void* out, void* bytes, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(bytes),
                                               static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &png, image.width, image.height, 3, image.rgb.data(), 0) == 0)
        throw std::bad_alloc();
    try {
        glsort::tool::write_file(file, png);
    } catch (const glsort::tool::InputError& error) {
        // The arguments were good, so this is a failure of the run.
        throw std::runtime_error(error.what());
    }
}

} // namespace viewer
