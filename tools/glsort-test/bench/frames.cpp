#include "bench/frames.hpp"

#include "common/io/input_error.hpp"
#include "common/io/key_file.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <filesystem>

namespace glsort::tool {
namespace {

using support::Case;
using support::Words;

constexpr std::uint64_t far_turn = 137;
constexpr std::uint64_t usual_fov = 60;
constexpr std::uint64_t cameras = 3;

Words read_scan(const std::string& path) {
    if (path.empty()) return {};
    const std::filesystem::path extension = std::filesystem::path(path).extension();
    return read_position_file(path, extension == ".ply" || extension == ".npy" ? "" : "raw");
}

/// Numbers a point's tile of 16 by 16 pixels on a screen of 1920 by 1088. A point outside takes the nearest.
std::uint32_t screen_tile(const glm::vec4& clip) {
    const glm::vec2 tiles{120, 68};
    const glm::vec2 place = (glm::vec2(clip) / std::max(std::abs(clip.w), 1e-6F) + 1.0F) / 2.0F * tiles;
    const glm::vec2 tile = glm::floor(glm::clamp(place, glm::vec2(0), tiles - 1.0F));
    return static_cast<std::uint32_t>(tile.y * tiles.x + tile.x);
}

/// The grid is a cube with sides of 8, whose centre lies 3 in front of the camera. Points outside take the
/// nearest cell.
std::uint32_t morton_code(const glm::vec3& view, std::uint32_t bits) {
    const auto side = static_cast<float>(1U << (bits / 3));
    const glm::uvec3 cell(glm::clamp((view + glm::vec3{4, 4, 7}) / 8.0F * side, 0.0F, side - 1));
    std::uint32_t code = 0;
    for (std::uint32_t bit = 0; bit < bits; ++bit)
        code |= (cell[static_cast<int>(bit % 3)] >> (bit / 3) & 1U) << bit;
    return code;
}

Words keys_of(const Case& c, const Words& positions, const support::Camera& camera) {
    const KeyType type = c.key_type;
    const glm::mat4 model_view = glm::make_mat4(camera.model_view.data());
    const glm::mat4 projection = glm::make_mat4(camera.projection.data());
    const auto coordinate = [&](std::size_t word) { return support::bit_cast<float>(positions[word]); };
    Words keys;
    for (std::size_t i = 0; i < positions.size(); i += 3) {
        const glm::vec4 view = model_view * glm::vec4(coordinate(i), coordinate(i + 1), coordinate(i + 2), 1);
        keys.push_back(type == KeyType::u32 ? morton_code(view, c.end_bit)
                                            : support::bit_cast<std::uint32_t>(
                                                  type == KeyType::f32 ? 0 - view.z : std::abs(view.z)));
        if (type == KeyType::u64) keys.push_back(screen_tile(projection * view));
    }
    return keys;
}

// A key function reads positions too, if it computes depths.
bool has_positions(const Case& c) {
    return !c.is(support::operations::records) && c.element_words() == 3;
}

bool takes_scene(const Case& c) {
    const bool has_scene_keys = c.key_type == KeyType::f32 || c.key_type == KeyType::u64 ||
                                (c.key_type == KeyType::u32 && c.end_bit <= 30);
    return !c.input && (has_positions(c) || (c.is(support::operations::keys) && has_scene_keys));
}

bool has_own_keys(const Case& c) {
    return c.distribution != support::Distribution::uniform || c.ties != 1 || c.jitter != 0;
}

} // namespace

std::vector<Scene> Scene::from(const SceneOptions& options, const std::vector<Case>& cases) {
    if (options.names.empty()) {
        if (options.splats_file.empty() && options.room_file.empty() && options.turn.empty() &&
            options.fov.empty())
            return {};
        throw InputError("--splats-file, --room-file, --turn and --fov need --scene");
    }
    if (!std::all_of(cases.begin(), cases.end(), takes_scene))
        throw InputError("--scene needs --depth, --function depth, --key f32, --key u64 or --bits up to 30, "
                         "and no other input file");
    if (std::any_of(cases.begin(), cases.end(), has_own_keys))
        throw InputError("--dist, --ties and --jitter cannot be used with --scene");
    Scene scene;
    scene.turn_ = parse_number("--turn", options.turn, {0, 180}, far_turn);
    scene.fov_ = parse_number("--fov", options.fov, {1, 170}, usual_fov);
    scene.scans_ =
        std::make_shared<Scans>(Scans{read_scan(options.splats_file), read_scan(options.room_file)});

    std::vector<Scene> scenes;
    for (const std::string_view name : split(options.names, ",")) {
        const std::size_t before = scenes.size();
        for (const SceneKind kind : scene_kinds) {
            scene.kind_ = kind;
            if (name == "all" || name == to_string(kind)) scenes.push_back(scene);
        }
        if (scenes.size() == before) refuse_value("--scene", name, "splats, room, background, ties or all");
    }
    return scenes;
}

std::string Scene::label() const {
    return std::string("--scene ") + to_string(kind_) +
           (turn_ == far_turn ? "" : " --turn " + std::to_string(turn_)) +
           (fov_ == usual_fov ? "" : " --fov " + std::to_string(fov_));
}

Frames Scene::frames(Case c) const {
    const auto positions = std::make_shared<const Words>(scene_positions(kind_, *scans_, c.count));
    Frames frames;
    for (std::uint64_t i = 0; i < cameras; ++i) {
        const support::Camera camera =
            scene_camera(kind_, static_cast<double>(i * turn_), static_cast<float>(fov_));
        if (has_positions(c)) {
            c.input = positions;
            c.given_camera = camera;
        } else {
            c.use_input(keys_of(c, *positions, camera));
        }
        frames.push_back(support::make_workload(c));
    }
    return frames;
}

} // namespace glsort::tool
