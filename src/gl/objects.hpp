// Owned GL objects.
#pragma once

#include "gl/functions.hpp"
#include "plan/check_buffers.hpp"

#include <utility>

namespace glsort::detail::gl {

struct Context : Functions {
    /// The context is gone, so nothing may be deleted.
    bool abandoned = false;
};

enum class ObjectKind : Enum { buffer = 0x82E0, shader = 0x82E1, program = 0x82E2 };

void delete_object(const Context& gl, ObjectKind kind, Uint name);

template <ObjectKind Kind>
class Object {
public:
    Object() = default;
    Object(const Context& gl, Uint name) : gl_(&gl), name_(name) {}
    Object(Object&& other) noexcept : gl_(other.gl_), name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        Object old(std::move(other));
        std::swap(gl_, old.gl_);
        std::swap(name_, old.name_);
        return *this;
    }
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() {
        if (name_ != 0) delete_object(*gl_, Kind, name_);
    }

    [[nodiscard]] Uint name() const { return name_; }
    void label(const char* text) const {
        if (gl_->has.debug) gl_->ObjectLabel(static_cast<Enum>(Kind), name_, -1, text);
    }

private:
    const Context* gl_ = nullptr;
    Uint name_ = 0;
};

using Buffer = Object<ObjectKind::buffer>;
using ShaderObject = Object<ObjectKind::shader>;
using Program = Object<ObjectKind::program>;

/// A sparse buffer has no memory until its pages are committed.
enum class Storage { written_by_gpu, written_by_cpu, sparse };

Result<Buffer> create_buffer(const Context& gl, const char* label, std::uint64_t bytes, const void* data,
                             Storage storage = Storage::written_by_gpu);
void commit_pages(const Functions& gl, const Buffer& buffer, std::uint64_t offset, std::uint64_t bytes);
/// Makes a buffer of zeros for `OperandId::self_clearing`, anywhere in which the executor may bind a range.
Result<Buffer> create_counter_buffer(const Context& gl);
Result<ByOperand<BufferFacts>> inspect_buffers(const Functions& gl, const Operands& operands);
/// Refuses if a copy between two buffers could not put the host's binding back.
Status check_can_copy(const Functions& gl);
/// The copy comes after all that shaders have done so far. Within one buffer, the ranges must not overlap.
void copy_buffer(const Functions& gl, const BufferRef& from, const BufferRef& to, std::uint64_t bytes);
/// Waits for the GPU.
void read_buffer(const Functions& gl, const Buffer& buffer, std::uint64_t bytes, void* data);

} // namespace glsort::detail::gl
