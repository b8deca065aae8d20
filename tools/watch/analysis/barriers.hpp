// Follows what dispatches wrote, and finds the uses that lack their glMemoryBarrier.
#pragma once

#include "watch/analysis/party.hpp"
#include "watch/analysis/stretches.hpp"
#include "watch/shader/twin_shader.hpp"

#include <map>
#include <optional>

namespace glsort::watch {

/// A bit of glMemoryBarrier, and what a use that needs it does.
struct BarrierBit {
    std::uint32_t mask;
    const char* name;
    /// Such as " as vertices".
    const char* role;
};

/// A buffer, or a texture, whose stretches count levels instead of bytes.
struct Resource {
    bool is_texture = false;
    std::uint32_t name = 0;

    bool operator<(const Resource& other) const {
        return std::pair(is_texture, name) < std::pair(other.is_texture, other.name);
    }
};

struct Use {
    Resource resource;
    Access access = Access::read;
    Stretches stretches;
    /// Null for a use that is not checked.
    const BarrierBit* bit = nullptr;
    /// The use counts as a read, but may also write any of its stretches.
    bool may_fill = false;
};

/// A use of what a dispatch wrote needs the bit of its kind. For a write a wait will do instead, and for a
/// dispatch's write any barrier, since it needs only the earlier dispatch to be over.
class BarrierChecker {
public:
    /// Gives the words for a resource in a message.
    using Namer = std::function<std::string(Resource)>;

    void barrier(std::uint32_t bits);
    /// The program has waited for the GPU.
    void wait();

    [[nodiscard]] bool has_pending() const { return !pending_.empty(); }
    [[nodiscard]] std::optional<Finding> check(const Party& party, const Use& use, const Namer& name) const;

    /// Remembers a use by a dispatch.
    void record(const Party& dispatch, Use use);
    /// These bytes no longer hold what a dispatch wrote.
    void replace(Resource resource, const Stretches& stretches);

private:
    struct Pending {
        Party dispatch;
        Access access;
        Stretches stretches;
        std::uint32_t bits_since = 0;
        bool is_waited_for = false;
    };

    template <class Predicate>
    void drop_if(Predicate predicate);

    /// Oldest first.
    std::map<Resource, std::vector<Pending>> pending_;
};

} // namespace glsort::watch
