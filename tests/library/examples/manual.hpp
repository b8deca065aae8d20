// The names that the manual's examples take for granted.
#pragma once

#include "common/gl/buffer.hpp"
#include "common/gl/context.hpp"
#include "support/catch.hpp"

#include <glsort/glm.hpp>

#include <cstdio>

class Renderer {
    glsort::support::Context context_;
    std::vector<glsort::support::Buffer> buffers_;

    GLuint zeros() { return buffers_.emplace_back(std::vector<std::uint32_t>(8 * capacity)).id(); }

    [[nodiscard]] glsort::Sorter create_sorter() const {
        glsort::Result<glsort::Sorter> created = glsort::Sorter::create(context_.loader());
        check(created.status());
        return std::move(*created);
    }

public:
    static void check(const glsort::Status& status) {
        INFO(status.message());
        REQUIRE(status.ok());
    }

    static constexpr std::uint64_t count = 100;
    static constexpr std::uint64_t capacity = 200;
    static constexpr std::uint64_t tile_count = 10;

    glsort::Loader glfwGetProcAddress = context_.loader();
    glsort::Sorter sorter = create_sorter();
    std::vector<std::uint8_t> saved_programs;
    glm::mat4 model{1}, view{1}, projection{1};
    GLuint key_buffer = zeros(), value_buffer = zeros(), shared_buffer = zeros(), counter_buffer = zeros(),
           offset_buffer = zeros(), record_buffer = zeros(), index_buffer = zeros(), light_buffer = zeros(),
           vertex_buffer = zeros(), command_buffer = zeros(), live_buffer = zeros(), result_buffer = zeros(),
           end_buffer = zeros(), matrix_buffer = zeros(), triangle_buffer = zeros();
};
