// The inputs of one row of `bench`: a case's one, or a scene as a moving camera sees it.
#pragma once

#include "bench/scenes.hpp"
#include "timing/peer.hpp"

namespace glsort::tool {

struct SceneOptions {
    std::string names;
    std::string splats_file;
    std::string room_file;
    std::string turn;
    std::string fov{};
};

class Scene {
public:
    /// One for each name. Throws InputError, also if a case is no sort of depths.
    static std::vector<Scene> from(const SceneOptions& options, const std::vector<support::Case>& cases);

    /// Its options, as in "--scene room".
    [[nodiscard]] std::string label() const;
    /// Depth order takes the positions, f32 keys are depths, u32 keys Morton codes, and u64 keys a screen
    /// tile above a depth.
    [[nodiscard]] Frames frames(support::Case c) const;

private:
    SceneKind kind_ = SceneKind::splats;
    std::shared_ptr<const Scans> scans_;
    std::uint64_t turn_ = 0;
    std::uint64_t fov_ = 0;
};

} // namespace glsort::tool
