// The host's bindings, and the state that forbids a sort.
#pragma once

#include "gl/subroutines.hpp"
#include "plan/kernel.hpp"

#include <array>
#include <optional>

namespace glsort::detail::gl {

/// Refuses state in which the program cannot be changed. If `restores`, it also refuses a program or a buffer
/// that could not be bound again.
Status check_host_state(const Functions& gl, bool restores);

/// GL's names for one kind of indexed binding.
struct Target {
    Enum target, binding, start, size;
};

struct BoundRange {
    Uint buffer = 0;
    std::int64_t offset = 0;
    /// A size of 0 binds the whole buffer, even if it grows later.
    std::int64_t size = 0;
};

/// Changes bindings. It reads each before its first change, and puts those back when it ends.
class StateGuard {
public:
    StateGuard(const Functions& gl, bool restores) : gl_(gl), restores_(restores) {}
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

    void use_program(Uint program);
    void bind_storage(Uint index, BoundRange range);
    void bind_parameters(BoundRange range);
    void bind_commands(Uint buffer);

private:
    template <class T>
    struct Change {
        T host;
        T now;
    };
    using IndexedChange = std::optional<Change<BoundRange>>;

    void change(const Target& target, Uint index, BoundRange range, IndexedChange& indexed,
                std::optional<Uint>& generic);
    [[nodiscard]] BoundRange read(const Target& target, Uint index) const;
    void bind(const Target& target, Uint index, BoundRange range) const;
    void restore(const Target& target, Uint index, const IndexedChange& indexed) const;

    const Functions& gl_;
    bool restores_;
    std::optional<Change<Uint>> program_;
    SubroutineUniforms subroutines_;
    std::optional<Change<Uint>> commands_;
    std::array<IndexedChange, binding_count> storage_;
    IndexedChange parameters_;
    std::optional<Uint> generic_storage_;
    std::optional<Uint> generic_uniform_;
};

} // namespace glsort::detail::gl
