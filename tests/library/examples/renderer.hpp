// The names that the manual's examples take for granted, and the means to fill and read their buffers.
#pragma once

#include "common/gl/buffer.hpp"
#include "common/gl/context.hpp"
#include "support/catch.hpp"

#include <glsort/glm.hpp>

#include <cstdio>
#include <map>

class Renderer {
    glsort::support::Context context_;
    std::map<GLuint, glsort::support::Buffer> buffers_;

    GLuint new_buffer() {
        glsort::support::Buffer buffer(std::vector<std::uint32_t>(8 * capacity, untouched));
        const GLuint name = buffer.id();
        buffers_[name] = std::move(buffer);
        return name;
    }

    [[nodiscard]] glsort::Sorter create_sorter() const {
        glsort::Options options;
        options.record_timings = true;
        glsort::Result<glsort::Sorter> created = glsort::Sorter::create(context_.loader(), options);
        check(created.status());
        return std::move(*created);
    }

public:
    static void check(const glsort::Status& status) {
        INFO(status.message());
        REQUIRE(status.ok());
    }

    template <class T>
    void upload(GLuint buffer, const std::vector<T>& items) const {
        buffers_.at(buffer).upload(items);
    }

    /// The buffer must hold `items` from `offset` on, and nothing must have been written after them.
    template <class T>
    void expect(GLuint buffer, const std::vector<T>& items, std::uint64_t offset = 0) const {
        CHECK(buffers_.at(buffer).download<T>(offset, items.size()) == items);
        CHECK(buffers_.at(buffer).download(offset + items.size() * sizeof(T), 1).front() == untouched);
    }

    static constexpr std::uint32_t untouched = 0xABABABAB;
    static constexpr std::uint64_t count = 100;
    static constexpr std::uint64_t capacity = 200;
    static constexpr std::uint64_t tile_count = 4;

    int functions_loaded = 0;
    std::function<glsort::Loader::Proc(const char*)> glfwGetProcAddress = [this](const char* name) {
        ++functions_loaded;
        return context_.loader().get_proc(name, context_.loader().user);
    };
    glsort::Sorter sorter = create_sorter();
    std::vector<std::uint8_t> saved_programs;

    // The camera turns by a right angle and sees a cube from -32 to 32, so whole coordinates give exact
    // depths.
    glm::mat4 model{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, -7, 1};
    glm::mat4 view{0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 2, -5, 1};
    glm::mat4 projection{glm::mat3(1.0F / 32)};

    // Two tiles and a camera, 6,000 km from the origin and centimetres apart.
    static glm::dmat4 at_height(double z) { return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, z, 1}; }
    std::vector<glm::dmat4> tiles{at_height(6e6 + 0.0625), at_height(6e6 + 0.125)};
    glm::dmat4 precise_view = at_height(-6e6 - 50);

    GLuint key_buffer = new_buffer(), value_buffer = new_buffer(), shared_buffer = new_buffer(),
           counter_buffer = new_buffer(), offset_buffer = new_buffer(), record_buffer = new_buffer(),
           index_buffer = new_buffer(), light_buffer = new_buffer(), vertex_buffer = new_buffer(),
           command_buffer = new_buffer(), live_buffer = new_buffer(), result_buffer = new_buffer(),
           end_buffer = new_buffer(), matrix_buffer = new_buffer(), triangle_buffer = new_buffer();
};
