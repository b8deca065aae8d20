// A draw is checked for what it may read of a dispatch's results. Its shaders are not looked into.
#include "watch/layer/watcher.hpp"

using namespace glsort::watch;

namespace {

std::uint64_t size_of(std::int64_t count) {
    return count < 0 ? 0 : static_cast<std::uint64_t>(count);
}

/// What one draw reads, as far as its arguments tell.
class Draw {
public:
    Draw& vertices(std::int64_t first, std::int64_t count) {
        first_vertex_ = size_of(first);
        vertex_count_ = size_of(count);
        return *this;
    }

    Draw& indices(const void* offset, GLsizei count, GLenum type) {
        const std::uint64_t index_bytes = type == GL_UNSIGNED_INT ? 4 : type == GL_UNSIGNED_SHORT ? 2 : 1;
        return read(GL_ELEMENT_ARRAY_BUFFER, offset, size_of(count) * index_bytes, element_bit);
    }

    Draw& any_indices() { return read(GL_ELEMENT_ARRAY_BUFFER, nullptr, to_the_end, element_bit); }

    Draw& commands(const void* offset, bool indexed, GLsizei count = 1, GLsizei stride = 0) {
        const std::uint64_t command_bytes = indexed ? 20 : 16;
        const std::uint64_t step = stride != 0 ? size_of(stride) : command_bytes;
        if (count > 0)
            read(GL_DRAW_INDIRECT_BUFFER, offset, size_of(count - 1) * step + command_bytes, command_bit);
        return indexed ? any_indices() : *this;
    }

    Draw& count_at(GLintptr offset) {
        return read(GL_PARAMETER_BUFFER, reinterpret_cast<const void*>(offset), 4, command_bit);
    }

    void check(const char* function) const {
        with_watcher([&](Watcher& watcher) { check_call(function, [&] { return uses(watcher); }); });
    }

private:
    struct Read {
        GLenum target;
        std::uint64_t offset;
        std::uint64_t bytes;
        const BarrierBit* bit;
    };

    Draw& read(GLenum target, const void* offset, std::uint64_t bytes, const BarrierBit& bit) {
        reads_.push_back({target, reinterpret_cast<std::uintptr_t>(offset), bytes, &bit});
        return *this;
    }

    [[nodiscard]] std::vector<Use> uses(const Watcher& watcher) const {
        std::vector<Use> uses = vertex_uses(first_vertex_, vertex_count_);
        for (Use& use : framebuffer_uses(GL_DRAW_FRAMEBUFFER))
            uses.push_back(std::move(use));
        for (const Read& read : reads_)
            uses.push_back(buffer_use(bound_buffer(read.target), read.offset, read.bytes, *read.bit));
        for (const GLuint program : std::set{program_for(GL_VERTEX_SHADER), program_for(GL_GEOMETRY_SHADER),
                                             program_for(GL_FRAGMENT_SHADER)}) {
            for (const Binding& binding : bindings_of(program)) {
                uses.push_back(buffer_use(binding.buffer, binding.offset, binding.bytes, binding.bit()));
                uses.back().may_fill = binding.target != GL_UNIFORM_BUFFER;
            }
            for (Use& use : texture_uses(program, watcher.texture_targets, true))
                uses.push_back(std::move(use));
        }
        return uses;
    }

    std::uint64_t first_vertex_ = 0;
    std::uint64_t vertex_count_ = to_the_end;
    std::vector<Read> reads_;
};

Draw several(const GLsizei* count, GLenum type, const void* const* indices, GLsizei drawcount) {
    Draw draw;
    for (GLsizei i = 0; i < drawcount; ++i)
        draw.indices(indices[i], count[i], type);
    return draw;
}

} // namespace

void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
    Draw().vertices(first, count).check(__func__);
    DRIVER(glDrawArrays)(mode, first, count);
}

void glDrawArraysInstanced(GLenum mode, GLint first, GLsizei count, GLsizei instancecount) {
    Draw().vertices(first, count).check(__func__);
    DRIVER(glDrawArraysInstanced)(mode, first, count, instancecount);
}

void glDrawArraysInstancedBaseInstance(GLenum mode, GLint first, GLsizei count, GLsizei instancecount,
                                       GLuint baseinstance) {
    Draw().vertices(first, count).check(__func__);
    DRIVER(glDrawArraysInstancedBaseInstance)(mode, first, count, instancecount, baseinstance);
}

void glMultiDrawArrays(GLenum mode, const GLint* first, const GLsizei* count, GLsizei drawcount) {
    for (GLsizei i = 0; i < drawcount; ++i)
        Draw().vertices(first[i], count[i]).check(__func__);
    DRIVER(glMultiDrawArrays)(mode, first, count, drawcount);
}

void glDrawElements(GLenum mode, GLsizei count, GLenum type, const void* indices) {
    Draw().indices(indices, count, type).check(__func__);
    DRIVER(glDrawElements)(mode, count, type, indices);
}

void glDrawElementsBaseVertex(GLenum mode, GLsizei count, GLenum type, const void* indices,
                              GLint basevertex) {
    Draw().indices(indices, count, type).check(__func__);
    DRIVER(glDrawElementsBaseVertex)(mode, count, type, indices, basevertex);
}

void glDrawElementsInstanced(GLenum mode, GLsizei count, GLenum type, const void* indices,
                             GLsizei instancecount) {
    Draw().indices(indices, count, type).check(__func__);
    DRIVER(glDrawElementsInstanced)(mode, count, type, indices, instancecount);
}

void glDrawElementsInstancedBaseVertex(GLenum mode, GLsizei count, GLenum type, const void* indices,
                                       GLsizei instancecount, GLint basevertex) {
    Draw().indices(indices, count, type).check(__func__);
    DRIVER(glDrawElementsInstancedBaseVertex)(mode, count, type, indices, instancecount, basevertex);
}

void glDrawElementsInstancedBaseInstance(GLenum mode, GLsizei count, GLenum type, const void* indices,
                                         GLsizei instancecount, GLuint baseinstance) {
    Draw().indices(indices, count, type).check(__func__);
    DRIVER(glDrawElementsInstancedBaseInstance)(mode, count, type, indices, instancecount, baseinstance);
}

void glDrawElementsInstancedBaseVertexBaseInstance(GLenum mode, GLsizei count, GLenum type,
                                                   const void* indices, GLsizei instancecount,
                                                   GLint basevertex, GLuint baseinstance) {
    Draw().indices(indices, count, type).check(__func__);
    DRIVER(glDrawElementsInstancedBaseVertexBaseInstance)
    (mode, count, type, indices, instancecount, basevertex, baseinstance);
}

void glDrawRangeElements(GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                         const void* indices) {
    Draw().vertices(start, std::int64_t{end} - start + 1).indices(indices, count, type).check(__func__);
    DRIVER(glDrawRangeElements)(mode, start, end, count, type, indices);
}

void glDrawRangeElementsBaseVertex(GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                                   const void* indices, GLint basevertex) {
    Draw()
        .vertices(std::int64_t{start} + basevertex, std::int64_t{end} - start + 1)
        .indices(indices, count, type)
        .check(__func__);
    DRIVER(glDrawRangeElementsBaseVertex)(mode, start, end, count, type, indices, basevertex);
}

void glMultiDrawElements(GLenum mode, const GLsizei* count, GLenum type, const void* const* indices,
                         GLsizei drawcount) {
    several(count, type, indices, drawcount).check(__func__);
    DRIVER(glMultiDrawElements)(mode, count, type, indices, drawcount);
}

void glMultiDrawElementsBaseVertex(GLenum mode, const GLsizei* count, GLenum type, const void* const* indices,
                                   GLsizei drawcount, const GLint* basevertex) {
    several(count, type, indices, drawcount).check(__func__);
    DRIVER(glMultiDrawElementsBaseVertex)(mode, count, type, indices, drawcount, basevertex);
}

void glDrawArraysIndirect(GLenum mode, const void* indirect) {
    Draw().commands(indirect, false).check(__func__);
    DRIVER(glDrawArraysIndirect)(mode, indirect);
}

void glDrawElementsIndirect(GLenum mode, GLenum type, const void* indirect) {
    Draw().commands(indirect, true).check(__func__);
    DRIVER(glDrawElementsIndirect)(mode, type, indirect);
}

void glMultiDrawArraysIndirect(GLenum mode, const void* indirect, GLsizei drawcount, GLsizei stride) {
    Draw().commands(indirect, false, drawcount, stride).check(__func__);
    DRIVER(glMultiDrawArraysIndirect)(mode, indirect, drawcount, stride);
}

void glMultiDrawElementsIndirect(GLenum mode, GLenum type, const void* indirect, GLsizei drawcount,
                                 GLsizei stride) {
    Draw().commands(indirect, true, drawcount, stride).check(__func__);
    DRIVER(glMultiDrawElementsIndirect)(mode, type, indirect, drawcount, stride);
}

void glMultiDrawArraysIndirectCount(GLenum mode, const void* indirect, GLintptr drawcount,
                                    GLsizei maxdrawcount, GLsizei stride) {
    Draw().commands(indirect, false, maxdrawcount, stride).count_at(drawcount).check(__func__);
    DRIVER(glMultiDrawArraysIndirectCount)(mode, indirect, drawcount, maxdrawcount, stride);
}

void glMultiDrawElementsIndirectCount(GLenum mode, GLenum type, const void* indirect, GLintptr drawcount,
                                      GLsizei maxdrawcount, GLsizei stride) {
    Draw().commands(indirect, true, maxdrawcount, stride).count_at(drawcount).check(__func__);
    DRIVER(glMultiDrawElementsIndirectCount)(mode, type, indirect, drawcount, maxdrawcount, stride);
}
