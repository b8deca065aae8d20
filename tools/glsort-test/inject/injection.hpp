// The faults of `--inject`. They exist only here: the library has no switch for any of them.
#pragma once

#include <inspect/hooks.hpp>
#include <inspect/stages.hpp>

#include <optional>
#include <string>

namespace glsort::tool {

struct Injection {
    enum class Kind {
        damage, ///< A shader changes the stage's output, after the stage.
        unstable_rank,
        dropped_barrier,
        lane_mask,
        hang, ///< The sort never returns, as on a driver that waits for a hung GPU.
    };
    Kind kind = Kind::damage;
    detail::Name stage = "scatter";
    /// -1 for a stage outside the passes.
    int pass = -1;

    [[nodiscard]] bool needs_subgroups() const { return kind == Kind::lane_mask; }
};

/// Such as "scan:2". Nothing for an empty text. Throws InputError.
std::optional<Injection> parse_injection(const std::string& text);
/// Lists their names for the help.
std::string list_injections();

/// Changes the shaders, if the fault lies in them, and turns off what would keep a sort from meeting it.
void edit_hooks(const Injection& injection, detail::Hooks& hooks);

} // namespace glsort::tool
