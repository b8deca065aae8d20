// The host's bindings, and the state that forbids a sort.
#pragma once

#include "gl/subroutines.hpp"
#include "plan/kernel.hpp"

#include <array>
#include <optional>

namespace glsort::detail::gl {

/// A buffer that a sharing context has deleted lives on while it is bound here, but cannot be bound again.
Status check_can_rebind(const Functions& gl, Uint buffer);

/// GL's names for one kind of indexed binding.
struct Target {
    Enum target, binding, start, size;
};

struct BoundRange {
    Uint buffer = 0;
    std::int64_t offset = 0;
    /// A size of 0 binds the whole buffer, even if it grows later.
    std::int64_t size = 0;

    bool operator==(const BoundRange& other) const {
        return buffer == other.buffer && offset == other.offset && size == other.size;
    }
};

/// The bindings that are about to change, beside the program.
struct Changes {
    /// A bit for each storage binding.
    std::uint32_t storage = 0;
    bool parameters = false;
    bool commands = false;
};

/// These two stand outside StateGuard, because clang cannot put a nested type with default members into an
/// optional before the outer class is complete.
template <class T>
struct SavedBinding {
    T host{};
    T now{};
};

/// One target's indexed bindings, and its generic one, which changes with each of them.
template <std::size_t Count>
struct SavedBindings {
    std::array<std::optional<SavedBinding<BoundRange>>, Count> indexed{};
    Uint generic = 0;
    bool has_changed = false;
};

/// Changes bindings. It reads each once, before its first change, and puts those back when it ends.
class StateGuard {
public:
    StateGuard(const Functions& gl, bool restores) : gl_(gl), restores_(restores) {}
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

    /// Call it first. It refuses state in which the program cannot be changed, and a program or a buffer that
    /// could not be bound again.
    Status save(const Changes& changes);
    /// Saves and checks only the buffer bindings, for a caller that leaves the program alone.
    Status save_buffers(const Changes& changes);

    void use_program(Uint program);
    void bind_storage(Uint index, BoundRange range);
    /// Binds the buffer, and writes these bytes to its start.
    void bind_parameters(Uint buffer, const void* data, std::size_t bytes);
    void bind_commands(Uint buffer);

private:
    template <std::size_t Count>
    Status save(const Target& target, std::uint32_t indices, SavedBindings<Count>& bindings) const;
    template <std::size_t Count>
    void change(const Target& target, Uint index, BoundRange range, SavedBindings<Count>& bindings) const;
    template <std::size_t Count>
    void restore(const Target& target, const SavedBindings<Count>& bindings) const;
    [[nodiscard]] BoundRange read(const Target& target, Uint index) const;
    void bind(const Target& target, Uint index, BoundRange range) const;

    const Functions& gl_;
    bool restores_;
    /// In these two, `now` is 0 until the first change.
    SavedBinding<Uint> program_;
    SavedBinding<Uint> commands_;
    SubroutineUniforms subroutines_;
    SavedBindings<loop_cap_binding + 1> storage_;
    SavedBindings<user_parameter_binding + 1> uniform_;
};

} // namespace glsort::detail::gl
