// The part of OpenGL that the library uses, declared here so that no GL header is needed.
#pragma once

#include "device/device.hpp"

#include <glsort/glsort.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

#if defined(_WIN32) && !defined(_WIN64)
#define GLSORT_GL_CALL __stdcall
#else
#define GLSORT_GL_CALL
#endif
// A macro of windows.h, if that came first.
#undef MemoryBarrier

namespace glsort::detail::gl {

using Boolean = unsigned char;
using Byte = unsigned char;
using Enum = unsigned int;
using Uint = unsigned int;
using Int = int;
using Size = std::ptrdiff_t;

inline constexpr Enum vendor = 0x1F00;
inline constexpr Enum renderer = 0x1F01;
inline constexpr Enum version = 0x1F02;

inline constexpr Enum texture_fetch_barrier = 0x8;
inline constexpr Enum command_barrier = 0x40;
inline constexpr Enum buffer_update_barrier = 0x200;
inline constexpr Enum storage_barrier = 0x2000;
inline constexpr Enum all_barriers = 0xFFFFFFFF;

inline constexpr Enum compute_shader = 0x91B9;
inline constexpr Enum link_status = 0x8B82;

inline constexpr Enum query_object = 0x82E3;
inline constexpr Enum timestamp = 0x8E28;
inline constexpr Enum query_result = 0x8866;
inline constexpr Enum query_result_available = 0x8867;
inline constexpr Enum query_buffer = 0x9192;
inline constexpr Enum query_buffer_binding = 0x9193;

inline constexpr Enum debug_source_third_party = 0x8249;
inline constexpr Enum max_debug_group_depth = 0x826C;
inline constexpr Enum debug_group_depth = 0x826D;

// glGetError is absent on purpose: the pending error belongs to the host.
#define GLSORT_GL_CORE_FUNCTIONS(X)                                                                          \
    X(void, Finish, void)                                                                                    \
    X(const Byte*, GetString, Enum)                                                                          \
    X(const Byte*, GetStringi, Enum, Uint)                                                                   \
    X(void, GetIntegerv, Enum, Int*)                                                                         \
    X(void, GetInteger64v, Enum, std::int64_t*)                                                              \
    X(void, GetIntegeri_v, Enum, Uint, Int*)                                                                 \
    X(void, GetInteger64i_v, Enum, Uint, std::int64_t*)                                                      \
    X(void, GenBuffers, Int, Uint*)                                                                          \
    X(void, BufferData, Enum, Size, const void*, Enum)                                                       \
    X(void, BufferSubData, Enum, Size, Size, const void*)                                                    \
    X(void, CopyBufferSubData, Enum, Enum, Size, Size, Size)                                                 \
    X(void*, MapBufferRange, Enum, Size, Size, Enum)                                                         \
    X(Boolean, UnmapBuffer, Enum)                                                                            \
    X(void, GetBufferParameteri64v, Enum, Enum, std::int64_t*)                                               \
    X(void, DeleteBuffers, Int, const Uint*)                                                                 \
    X(Boolean, IsBuffer, Uint)                                                                               \
    X(void, BindBuffer, Enum, Uint)                                                                          \
    X(void, BindBufferBase, Enum, Uint, Uint)                                                                \
    X(void, BindBufferRange, Enum, Uint, Uint, Size, Size)                                                   \
    X(Uint, CreateShader, Enum)                                                                              \
    X(void, DeleteShader, Uint)                                                                              \
    X(void, ShaderSource, Uint, Int, const char* const*, const Int*)                                         \
    X(Boolean, IsShader, Uint)                                                                               \
    X(void, GetShaderSource, Uint, Int, Int*, char*)                                                         \
    X(void, CompileShader, Uint)                                                                             \
    X(void, GetShaderiv, Uint, Enum, Int*)                                                                   \
    X(void, GetShaderInfoLog, Uint, Int, Int*, char*)                                                        \
    X(Uint, CreateProgram, void)                                                                             \
    X(void, DeleteProgram, Uint)                                                                             \
    X(void, AttachShader, Uint, Uint)                                                                        \
    X(void, DetachShader, Uint, Uint)                                                                        \
    X(void, LinkProgram, Uint)                                                                               \
    X(void, ProgramParameteri, Uint, Enum, Int)                                                              \
    X(void, GetProgramiv, Uint, Enum, Int*)                                                                  \
    X(void, GetProgramInfoLog, Uint, Int, Int*, char*)                                                       \
    X(void, GetProgramBinary, Uint, Int, Int*, Enum*, void*)                                                 \
    X(void, ProgramBinary, Uint, Enum, const void*, Int)                                                     \
    X(void, GetProgramInterfaceiv, Uint, Enum, Enum, Int*)                                                   \
    X(void, GetProgramResourceiv, Uint, Enum, Uint, Int, const Enum*, Int, Int*, Int*)                       \
    X(void, GetProgramResourceName, Uint, Enum, Uint, Int, Int*, char*)                                      \
    X(void, GetUniformiv, Uint, Int, Int*)                                                                   \
    X(void, UseProgram, Uint)                                                                                \
    X(void, Uniform4uiv, Int, Int, const Uint*)                                                              \
    X(void, DispatchCompute, Uint, Uint, Uint)                                                               \
    X(void, DispatchComputeIndirect, Size)                                                                   \
    X(void, MemoryBarrier, Enum)

#define GLSORT_GL_SUBROUTINE_FUNCTIONS(X)                                                                    \
    X(void, GetProgramPipelineiv, Uint, Enum, Int*)                                                          \
    X(void, GetProgramStageiv, Uint, Enum, Enum, Int*)                                                       \
    X(void, GetUniformSubroutineuiv, Enum, Int, Uint*)                                                       \
    X(void, UniformSubroutinesuiv, Enum, Int, const Uint*)

#define GLSORT_GL_RESET_FUNCTIONS(X) X(Enum, GetGraphicsResetStatus, void)

#define GLSORT_GL_TIMER_FUNCTIONS(X)                                                                         \
    X(void, GenQueries, Int, Uint*)                                                                          \
    X(void, DeleteQueries, Int, const Uint*)                                                                 \
    X(Boolean, IsQuery, Uint)                                                                                \
    X(void, QueryCounter, Uint, Enum)                                                                        \
    X(void, GetQueryObjectui64v, Uint, Enum, std::uint64_t*)

#define GLSORT_GL_DEBUG_FUNCTIONS(X)                                                                         \
    X(void, ObjectLabel, Enum, Uint, Int, const char*)                                                       \
    X(void, GetObjectLabel, Enum, Uint, Int, Int*, char*)                                                    \
    X(void, PushDebugGroup, Enum, Uint, Int, const char*)                                                    \
    X(void, PopDebugGroup, void)

#define GLSORT_GL_SPARSE_FUNCTIONS(X)                                                                        \
    X(void, Flush, void)                                                                                     \
    X(void, BufferStorage, Enum, Size, const void*, Enum)                                                    \
    X(void, BufferPageCommitmentARB, Enum, Size, Size, Boolean)

#define GLSORT_GL_FUNCTIONS(X)                                                                               \
    GLSORT_GL_CORE_FUNCTIONS(X)                                                                              \
    GLSORT_GL_SUBROUTINE_FUNCTIONS(X)                                                                        \
    GLSORT_GL_RESET_FUNCTIONS(X)                                                                             \
    GLSORT_GL_TIMER_FUNCTIONS(X)                                                                             \
    GLSORT_GL_DEBUG_FUNCTIONS(X)                                                                             \
    GLSORT_GL_SPARSE_FUNCTIONS(X)

/// What not every context has. The functions of a missing feature are null.
struct Features {
    bool subroutines = false;
    bool resets = false;
    bool timers = false;
    bool query_buffers = false;
    bool debug = false;
    bool sparse_buffers = false;
};

struct Functions {
#define GLSORT_DECLARE(Answer, name, ...)                                                                    \
    std::add_pointer_t<Answer GLSORT_GL_CALL(__VA_ARGS__)> name = nullptr;
    GLSORT_GL_FUNCTIONS(GLSORT_DECLARE)
#undef GLSORT_DECLARE

    Dialect dialect = Dialect::gl_450;
    Features has;

    [[nodiscard]] bool was_reset() const {
        return has.resets && GetGraphicsResetStatus() != 0;
    }
    [[nodiscard]] bool has_extension(std::string_view wanted) const;
    [[nodiscard]] Int integer(Enum what) const;
    [[nodiscard]] Uint unsigned_integer(Enum what) const {
        return static_cast<Uint>(integer(what));
    }
    [[nodiscard]] Int indexed_integer(Enum what, Uint index) const;
    [[nodiscard]] Int program_integer(Uint program, Enum what) const;
    [[nodiscard]] std::string string(Enum what) const;
};

/// Refuses a missing context, and one older than OpenGL 4.3 or OpenGL ES 3.1.
Status load(Loader loader, Functions& functions);

} // namespace glsort::detail::gl
