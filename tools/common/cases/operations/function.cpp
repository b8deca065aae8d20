// The sort by a key function: ComputedSortDesc. Each built-in function is written twice, in GLSL and in C++.
#include "common/cases/operation.hpp"
#include "common/cases/operations/depth.hpp"

namespace glsort::support {
namespace {

enum class FunctionType {
    stored,  ///< Keys from one buffer, of which three more and a parameter drop about a quarter.
    depth,   ///< The work of depth order with frustum culling.
    sampled, ///< The same as `stored`, but one of those buffers is a texture.
};

struct FunctionOptions {
    FunctionType function = FunctionType::stored;
    bool keys_out = false;
};

constexpr std::uint32_t group_count = 256;

// Each element lies in a group, each group has a level, and the parameter says which levels are shown.
constexpr const char* stored_source = R"(
layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Keys { T keys[]; };
layout(std430, binding = GLSORT_BUFFER_1) readonly buffer Groups { uint groups[]; };
layout(std430, binding = GLSORT_BUFFER_3) readonly buffer Bias { uint bias; };
layout(std140, binding = GLSORT_PARAMETERS) uniform Shown { uint least_level; };

bool key(uint element, out T k) {
    k = keys[element];
    return LEVEL(groups[element]) + bias >= least_level;
}
)";

constexpr const char* levels_in_a_buffer = R"(
layout(std430, binding = GLSORT_BUFFER_2) readonly buffer Levels { uint levels[]; };
#define LEVEL(group) levels[group])";

constexpr const char* levels_in_a_texture = R"(
layout(binding = 3) uniform usampler2D levels;
#define LEVEL(group) texelFetch(levels, ivec2(group, 0), 0).x)";
static_assert(texture_unit == 3);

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

bool computes_depths(const Case& c) {
    return c.own<FunctionOptions>().function == FunctionType::depth;
}

/// The depth sort that does the same work.
Case as_depth_case(Case c) {
    c.operation = &operations::depth;
    c.edit<DepthOptions>().culling = Culling::frustum;
    return c;
}

const char* choose_key_of_depths(Case& c) {
    if (!computes_depths(c)) return "";
    if (c.key_type != KeyType::u32 && c.key_type != KeyType::f32) return "stored, for that --key";
    c.key_type = KeyType::f32;
    return "";
}

void add_function_inputs(Workload& work) {
    const Case& c = work.spec;
    if (computes_depths(c)) {
        const Case depth = as_depth_case(c);
        Words positions = make_mesh(depth).positions;
        work.glsl = depth_source;
        work.camera = place_camera(depth, positions);
        work.parameters = matrix_words(work.camera);
        return work.add_input(roles::buffers[0], std::move(positions), 3);
    }
    const bool is_sampled = c.own<FunctionOptions>().function == FunctionType::sampled;
    work.glsl = std::string("#define T ") + glsl_type(c.key_type) +
                (is_sampled ? levels_in_a_texture : levels_in_a_buffer) + stored_source;
    work.add_input(roles::buffers[0], input_of(c), c.element_words());
    work.add_input(roles::buffers[1], random_below(group_count, c.capacity(), c.seed + 1));
    work.add_input(roles::buffers[2], random_below(4, group_count, c.seed + 2));
    work.add_input(roles::buffers[3], {10});
    if (is_sampled) work.texels = work.at(roles::buffers[2]).before;
    work.parameters = {11, 0, 0, 0};
}

KeptElements run_function(const Workload& work) {
    const Case& c = work.spec;
    if (computes_depths(c)) {
        const Case depth = as_depth_case(c);
        return cull_and_make_keys(depth, work.camera, make_mesh(depth));
    }
    const Words& groups = work.at(roles::buffers[1]).before;
    const Words& levels = work.at(roles::buffers[2]).before;
    const std::uint32_t bias = work.at(roles::buffers[3]).before[0];
    KeptElements kept;
    for (std::uint32_t element = 0; element < c.live_count(); ++element) {
        if (levels[groups[element]] + bias >= work.parameters[0]) kept.elements.push_back(element);
    }
    kept.keys = pick(work.at(roles::buffers[0]).before, c.element_words(), kept.elements);
    return kept;
}

class FunctionOperation final : public Operation {
public:
    constexpr FunctionOperation() : Operation("function", "Key functions") {}

    [[nodiscard]] OptionRows options() const override {
        return {
            rows::key()
                .checked([](Case& c) {
                    return key_bits(c.key_type) < 32 ? "a type of 32 or 64 bits, for --function" : "";
                })
                .drawn_by(1,
                          [](Dice& dice, const Case&) {
                              return dice.one_of({"i32", "f32", "f64", "i32x2"});
                          }),
            rows::descending(),
            rows::choice("--function", &FunctionOptions::function, {"stored", "depth", "sampled"}, "NAME",
                         "Sort by a key function: ")
                .always_shown()
                .checked(choose_key_of_depths)
                .costly(),
            rows::flag("--keys-out", &FunctionOptions::keys_out, "Also write the function's keys"),
            rows::limit(),
            rows::bits().drawn_by(2,
                                  [](Dice& dice, const Case& c) {
                                      return dice.one_in(3) ? "0:0" : rows::bits().draw(dice, c);
                                  }),
        };
    }

    [[nodiscard]] std::vector<CatalogueRow> catalogue_rows() const override {
        return {
            {"--key f32 --descending --function stored --keys-out --dist depth-like",
             in_guest | in_emulation | in_compilers},
            {"--key i32x2 --function stored --keys-out --limit 3000 --gpu-count"},
            {"--function sampled --keys-out --bits 3:13"},
            {"--function stored --bits 0:0", in_guest | in_emulation | in_compilers},
            {"--key f64 --function stored --keys-out --limit 3000 --bits 0:0 --gpu-count"},
        };
    }

    void add_arrays(Workload& work) const override {
        const Case& c = work.spec;
        add_function_inputs(work);
        const KeptElements kept = run_function(work);
        Case rule = c;
        rule.count = kept.elements.size();
        rule.cap.reset();
        Words order = key_order(rule, kept.keys, {0, static_cast<std::uint32_t>(rule.count)});
        order.resize(std::min(rule.count, c.limit));
        const std::uint64_t room = std::min(c.capacity(), c.limit);
        const std::uint32_t words = key_words(c.key_type);
        work.add_output(roles::indices, pick(kept.elements, 1, order), room);
        work.add_output(roles::visible_count, {static_cast<std::uint32_t>(order.size())}, 1);
        if (c.own<FunctionOptions>().keys_out)
            work.add_output(roles::keys_out, pick(kept.keys, words, order), room * words, words);
    }

    [[nodiscard]] Description describe(const Workload& work, const RefOf& ref_of) const override {
        const Case& c = work.spec;
        ComputedSortDesc desc;
        for (std::size_t i = 0; i < desc.buffers.size(); ++i)
            desc.buffers[i] = ref_of(roles::buffers[i]);
        desc.parameters = work.parameters.data();
        desc.parameters_size = 4 * work.parameters.size();
        desc.order = c.order;
        desc.begin_bit = c.begin_bit;
        desc.end_bit = c.end_bit;
        desc.limit = c.limit;
        desc.indices = ref_of(roles::indices);
        desc.keys_out = ref_of(roles::keys_out);
        desc.visible_count = ref_of(roles::visible_count);
        return {desc};
    }

    [[nodiscard]] Footprint footprint(const Case& c) const override {
        const std::uint64_t input = std::uint64_t{4} * c.element_words();
        const std::uint64_t pair = 4 * key_words(c.key_type) + 4;
        return {2 * c.capacity() * (input + 4), pair, pair, Footprint::in_one_binding(input)};
    }

    [[nodiscard]] std::optional<SortInput> sort_input(const Workload& work) const override {
        KeptElements kept = run_function(work);
        SortInput input;
        input.rule = work.spec;
        input.keys = std::move(kept.keys);
        input.values = input.positions = std::move(kept.elements);
        return input;
    }

    [[nodiscard]] std::uint32_t element_words(const Case& c) const override {
        return computes_depths(c) ? 3 : key_words(c.key_type);
    }
    [[nodiscard]] std::uint32_t value_words(const Case& /*c*/) const override { return 1; }
};

constexpr FunctionOperation function_operation;

} // namespace

const Operation& operations::function = function_operation;

} // namespace glsort::support
