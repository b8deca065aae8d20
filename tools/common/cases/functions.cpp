#include "common/cases/functions.hpp"

#include "common/cases/cameras.hpp"
#include "common/cases/generators.hpp"

namespace glsort::support {
namespace {

constexpr std::uint32_t group_count = 256;

// Each element lies in a group, each group has a level, and the parameter says which levels are shown.
constexpr const char* stored_source = R"(
layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Keys { T keys[]; };
layout(std430, binding = GLSORT_BUFFER_1) readonly buffer Groups { uint groups[]; };
layout(std430, binding = GLSORT_BUFFER_2) readonly buffer Levels { uint levels[]; };
layout(std430, binding = GLSORT_BUFFER_3) readonly buffer Bias { uint bias; };
layout(std140, binding = GLSORT_PARAMETERS) uniform Shown { uint least_level; };

bool key(uint element, out T k) {
    k = keys[element];
    return levels[groups[element]] + bias >= least_level;
}
)";

constexpr const char* depth_source = R"(
layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Positions { float positions[]; };
layout(std140, binding = GLSORT_PARAMETERS) uniform Camera { mat4 model_view; mat4 projection; };

vec4 times(mat4 m, vec3 p) {
    precise vec4 result = ((m[0] * p.x + m[1] * p.y) + m[2] * p.z) + m[3];
    return result;
}

bool key(uint element, out float k) {
    uint at = 3u * element;
    vec3 view = times(model_view, vec3(positions[at], positions[at + 1u], positions[at + 2u])).xyz;
    vec4 clip = abs(times(projection, view));
    k = -view.z;
    return all(bvec4(k > 0.0, clip.x < clip.w, clip.y < clip.w, clip.z <= clip.w));
}
)";

const char* glsl_type(KeyType type) {
    if (type == KeyType::i32) return "int";
    if (type == KeyType::f32) return "float";
    if (type == KeyType::i32x2) return "ivec2";
    return key_words(type) == 2 ? "uvec2" : "uint";
}

/// The case of depth order that does the same work.
Case as_depth_case(Case c) {
    c.kind = Kind::depth;
    c.depth.culling = Culling::frustum;
    return c;
}

Words random_below(std::uint32_t bound, std::uint64_t count, std::uint64_t seed) {
    Words words = generate_keys(KeyType::u32, Distribution::uniform, count, seed);
    for (std::uint32_t& word : words)
        word %= bound;
    return words;
}

} // namespace

std::string function_source(FunctionType function, KeyType type) {
    if (function == FunctionType::depth) return depth_source;
    return std::string("#define T ") + glsl_type(type) + stored_source;
}

void add_function_inputs(Workload& work) {
    const Case& c = work.spec;
    if (c.function == FunctionType::depth) {
        const Case depth = as_depth_case(c);
        Words positions = make_mesh(depth).positions;
        work.camera = place_camera(depth.depth, positions);
        work.add_input(Role::buffer_0, std::move(positions), 3);
        for (const Matrix& matrix : {work.camera.model_view, work.camera.projection}) {
            for (const float number : matrix)
                work.parameters.push_back(bit_cast<std::uint32_t>(number));
        }
        return;
    }
    work.add_input(Role::buffer_0, input_of(c), c.element_words());
    work.add_input(Role::buffer_1, random_below(group_count, c.capacity(), c.seed + 1));
    work.add_input(Role::buffer_2, random_below(4, group_count, c.seed + 2));
    work.add_input(Role::buffer_3, {10});
    work.parameters = {11, 0, 0, 0};
}

KeptElements run_function(const Workload& work) {
    const Case& c = work.spec;
    if (c.function == FunctionType::depth) {
        const Case depth = as_depth_case(c);
        return cull_and_make_keys(depth, work.camera, make_mesh(depth));
    }
    const Words& groups = work.find(Role::buffer_1)->before;
    const Words& levels = work.find(Role::buffer_2)->before;
    const std::uint32_t bias = work.find(Role::buffer_3)->before[0];
    KeptElements kept;
    for (std::uint32_t element = 0; element < c.live_count(); ++element) {
        if (levels[groups[element]] + bias >= work.parameters[0]) kept.elements.push_back(element);
    }
    kept.keys = pick(work.find(Role::buffer_0)->before, c.element_words(), kept.elements);
    return kept;
}

} // namespace glsort::support
