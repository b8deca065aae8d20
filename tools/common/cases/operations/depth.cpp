// The sort of points, triangles or quads by depth: DepthSortDesc.
#include "common/cases/operations/depth.hpp"

#include "common/cases/operation.hpp"

namespace glsort::support {
namespace {

constexpr Role input_indices_role{"input_indices"};
constexpr Role transforms_role{"transforms"};
constexpr Role transform_indices_role{"transform_indices"};
constexpr Role radii_role{"radii"};

bool culls(const Case& c) {
    return c.own<DepthOptions>().culling != Culling::none;
}

const char* stride_problem(Case& c) {
    const auto& depth = c.own<DepthOptions>();
    const bool fits =
        depth.position_format != PositionFormat::f32 || (depth.stride >= 12 && depth.stride % 4 == 0);
    return fits ? "" : "a multiple of 4 from 12 to 2048, for f32 positions";
}

bool can_sort_in_place(const Case& c) {
    return c.own<DepthOptions>().index_list && !culls(c) && c.limit == no_limit;
}

bool can_have_instances(const Case& c) {
    const auto& depth = c.own<DepthOptions>();
    return depth.primitive == Primitive::points && !depth.index_list && depth.objects == 0;
}

// The array ends with the last vertex's numbers, as a vertex buffer may.
void add_vertex_array(Workload& work, Role role, const Words& numbers, std::uint64_t each, std::uint32_t bits,
                      std::uint32_t stride) {
    const std::uint64_t count = numbers.size() / each;
    const std::uint64_t spacing = 8 * stride / bits;
    Words vertices(count == 0 ? 0 : (count - 1) * spacing + each, unwritten_word);
    for (std::uint64_t i = 0; i < count; ++i)
        std::copy_n(&numbers[each * i], each, &vertices[i * spacing]);
    work.add_input(role, packed(std::move(vertices), bits, unwritten_word), stride % 4 == 0 ? stride / 4 : 1);
}

class DepthOperation final : public Operation {
public:
    constexpr DepthOperation() : Operation("depth", "Depth") {}

    [[nodiscard]] OptionRows options() const override {
        using namespace rows;
        using Own = DepthOptions;
        return {
            selector(*this, "Sort positions by depth"),
            number("--camera", &Own::camera, "N|all", {0, camera_count - 1},
                   "0 front, 1 centre, 2 corner, 3 along the top (all)")
                .all_is({"0", "1", "2", "3"})
                .usually("all")
                .always_shown()
                .with(CaseOption::Effect::data),
            choice("--metric", &Own::metric, {"view-depth", "distance"}),
            flag("--front-to-back", &Own::order, "Nearest first", {"back-to-front", "front-to-back"})
                .reported_as("order"),
            choice("--cull", &Own::culling, {"none", "sides", "frustum", "frustum-zero-to-one"}),
            amount("--cull-margin", &Own::cull_margin, "Widen the sides by this fraction")
                .needs("--cull", culls),
            number("--key-bits", &Own::key_bits, "N", {1, 32}, "Quantise depths to 1 to 32 bits"),
            choice("--key-steps", &Own::key_steps, {"even", "relative"})
                .needs("--key-bits", [](const Case& c) { return c.own<DepthOptions>().key_bits < 32; })
                .costly(),
            choice("--position-format", &Own::position_format, {"f32", "f16", "unorm16"}).costly(),
            number("--stride", &Own::stride, "BYTES", {6, 2048, 2}, "From one position to the next (12)")
                .checked(stride_problem)
                .drawn_by(1,
                          [](Dice& dice, const Case&) {
                              return std::to_string(6 + 2 * dice.size(dice.one_of({3U, 6U})));
                          }),
            flag("--index-list", &Own::index_list,
                 "Sort a random list of vertex numbers, with repeats and a few past the end"),
            choice("--forward", &Own::forward, {"negative-z", "positive-z"}),
            number("--objects", &Own::objects, "N", {0, 1 << 20},
                   "Cut the vertices into so many runs, each with a transform")
                .costly(),
            flag("--radii", &Own::radii, "Give each vertex a radius").needs("--cull", culls).costly(),
            choice("--primitive", &Own::primitive, {"points", "triangles", "quads"}).costly(),
            choice("--index-type", &Own::index_type, {"u32", "u16"}).costly(),
            limit(),
            flag("--in-place", &Own::in_place, "Sort the list in its own buffer")
                .needs("--index-list, and no --cull or --limit", can_sort_in_place)
                .checked([](Case& c) { return can_sort_in_place(c) ? "" : "possible here"; }),
            number("--instances", &Own::instances, "N", {0, 1 << 20},
                   "Sort all points under each of so many transforms")
                .needs("points, and no --index-list or --objects", can_have_instances)
                .checked([](Case& c) { return can_have_instances(c) ? "" : "possible here"; })
                .drawn_by(1, [](Dice& dice, const Case&) { return std::to_string(dice.below(4)); })
                .costly(),
        };
    }

    [[nodiscard]] OptionRows input_options() const override {
        return {rows::input_file("--positions-file", "Your own positions: .ply, .splat or .npy")};
    }

    [[nodiscard]] std::vector<CatalogueRow> catalogue_rows() const override {
        return {
            {"--depth --camera 0", in_guest | in_emulation},
            {"--depth --camera 1 --cull frustum", in_emulation | in_compilers},
            {"--depth --camera 1 --metric distance --front-to-back --stride 32 --offset 4"},
            {"--depth --camera 2 --own-scratch --dist few-distinct"},
            {"--depth --camera 3 --key-bits 16"},
            {"--depth --camera 0 --metric distance --front-to-back --key-bits 11 --gpu-count"},
            {"--depth --camera 1 --cull sides --cull-margin 0.125 --exact-buffers"},
            {"--depth --camera 2 --cull frustum --key-bits 24 --stride 20"},
            {"--depth --camera 3 --cull frustum-zero-to-one --index-list --gpu-count", in_emulation},
            {"--depth --camera 1 --index-list --offset 8"},
            {"--depth --camera 2 --cull frustum --stride 244 --forward positive-z --objects 3 --radii",
             in_compilers},
            {"--depth --camera 0 --metric distance --key-bits 8 --key-steps relative --position-format f16 "
             "--stride 6 --limit 700"},
            {"--depth --camera 1 --cull sides --index-list --objects 40 --radii --primitive triangles "
             "--index-type u16 --gpu-count"},
            {"--depth --camera 3 --front-to-back --position-format unorm16 --stride 8 --primitive triangles "
             "--offset 4"},
            {"--depth --camera 0 --cull sides --key-bits 20 --key-steps relative --position-format f16 "
             "--stride 6 --index-list --objects 3 --radii --primitive triangles --index-type u16 --limit "
             "1001 --gpu-count",
             in_emulation | in_compilers},
            {"--depth --camera 2 --index-list --primitive quads --index-type u16 --in-place --gpu-count",
             in_emulation | in_compilers},
            {"--depth --camera 1 --cull frustum --primitive quads"},
            {"--depth --camera 1 --front-to-back --key-bits 10 --limit 900"},
            {"--depth --camera 0 --instances 3 --offset 4"},
            {"--depth --camera 1 --cull frustum --radii --instances 2 --gpu-count", in_compilers},
        };
    }

    void add_arrays(Workload& work) const override {
        const Case& c = work.spec;
        const auto& depth = c.own<DepthOptions>();
        const Mesh mesh = make_mesh(c);
        work.camera = place_camera(c, mesh.positions);
        work.parameters = matrix_words(work.camera);
        for (const float bound : {work.camera.min_depth, work.camera.max_depth})
            work.parameters.push_back(bit_cast<std::uint32_t>(bound));
        const Words order = depth_order(c, work.camera, mesh);
        const Words indices = depth.instances != 0 ? order : pick(mesh.corners, depth.corners(), order);
        const std::uint64_t room = std::min(c.capacity() * depth.copies(), c.limit) * depth.corners();
        Words before = depth.in_place ? mesh.corners : Words();
        Words after = indices;
        if (depth.in_place)
            after.insert(after.end(), before.data() + after.size(), before.data() + before.size());
        for (Words* list : {&before, &after}) {
            *list = packed(std::move(*list), depth.index_bits(), unwritten_word);
            list->resize((room * depth.index_bits() + 31) / 32, unwritten_word);
        }
        work.arrays.push_back({roles::indices, 1, std::move(before), std::move(after)});
        work.add_output(roles::visible_count, {static_cast<std::uint32_t>(indices.size())}, 1);

        const bool is_wide = depth.position_format == PositionFormat::f32;
        add_vertex_array(work, roles::positions, is_wide ? mesh.positions : mesh.stored_positions, 3,
                         is_wide ? 32 : 16, depth.stride);
        if (depth.index_list && !depth.in_place)
            work.add_input(input_indices_role, packed(mesh.corners, depth.index_bits(), unwritten_word));
        if (depth.radii) add_vertex_array(work, radii_role, mesh.radii, 1, 32, depth.word_stride());
        if (mesh.transforms.empty()) return;
        if (depth.objects != 0)
            add_vertex_array(work, transform_indices_role, mesh.transform_indices, 1, 32,
                             depth.word_stride());
        Words matrices(16 * mesh.transforms.size());
        std::memcpy(matrices.data(), mesh.transforms.data(), 4 * matrices.size());
        work.add_input(transforms_role, std::move(matrices), 16);
    }

    [[nodiscard]] Description describe(const Workload& work, const RefOf& ref_of) const override {
        const auto& depth = work.spec.own<DepthOptions>();
        DepthSortDesc desc;
        desc.positions = ref_of(roles::positions);
        desc.position_stride = depth.stride;
        desc.input_indices = ref_of(depth.in_place ? roles::indices : input_indices_role);
        desc.indices = ref_of(roles::indices);
        desc.visible_count = ref_of(roles::visible_count);
        desc.model_view = work.camera.model_view;
        desc.metric = depth.metric;
        desc.order = depth.order;
        desc.culling = depth.culling;
        desc.projection = work.camera.projection;
        desc.cull_margin = depth.cull_margin;
        desc.key_bits = depth.key_bits;
        desc.min_depth = work.camera.min_depth;
        desc.max_depth = work.camera.max_depth;
        desc.forward = depth.forward;
        desc.transforms = ref_of(transforms_role);
        desc.transform_indices = ref_of(transform_indices_role);
        desc.radii = ref_of(radii_role);
        desc.transform_index_stride = desc.radius_stride = depth.word_stride();
        desc.primitive = depth.primitive;
        desc.index_type = depth.index_type;
        desc.position_format = depth.position_format;
        desc.limit = work.spec.limit;
        desc.key_steps = depth.key_steps;
        if (depth.instances != 0) desc.instance_count = depth.instances;
        return {desc};
    }

    [[nodiscard]] Footprint footprint(const Case& c) const override {
        const auto& depth = c.own<DepthOptions>();
        const std::uint64_t words = (depth.radii ? 1U : 0U) + (depth.objects != 0 ? 1U : 0U);
        const std::uint64_t vertex = depth.stride + words * depth.word_stride() + (depth.index_list ? 8 : 4);
        const bool numbers_vertices_in_16_bits = depth.index_type == IndexType::u16 && !depth.index_list;
        const std::uint64_t vertices =
            numbers_vertices_in_16_bits ? 1 << 16 : Footprint::in_one_binding(depth.stride);
        // The key is a depth, and the payload an index.
        const std::uint64_t list_copy = can_sort_in_place(c) ? 4 * depth.corners() : 0;
        return {c.capacity() * depth.corners() * (vertex + 4 * depth.instances), 8 * depth.copies(),
                8 * depth.copies() + list_copy, vertices / depth.corners() / depth.copies()};
    }

    [[nodiscard]] std::optional<SortInput> sort_input(const Workload& work) const override {
        const Case& c = work.spec;
        const auto& depth = c.own<DepthOptions>();
        const Mesh mesh = make_mesh(c);
        KeptElements kept = cull_and_make_keys(c, work.camera, mesh);
        const bool sorts_list = depth.index_list && depth.corners() == 1 && depth.index_bits() == 32 &&
                                c.limit == no_limit && !depth.in_place;
        const bool drops_points = depth.instances != 0 && c.cap;

        SortInput input;
        input.rule.count = depth.instances != 0 ? c.capacity() * depth.instances : c.live_count();
        input.rule.key_type = depth.key_bits == 32 ? KeyType::f32 : KeyType::u32;
        input.rule.order = depth.order == DepthOrder::back_to_front ? Order::descending : Order::ascending;
        input.rule.end_bit = std::min(depth.key_bits + (keeps_behind_eye_last(c) ? 1 : 0), 32U);
        input.keys = std::move(kept.keys);
        input.values = sorts_list ? pick(mesh.corners, 1, kept.elements) : kept.elements;
        input.generates_values = !sorts_list && !culls(c) && !drops_points;
        input.positions = std::move(kept.elements);
        return input;
    }

    [[nodiscard]] std::uint32_t element_words(const Case& /*c*/) const override { return 3; }
    [[nodiscard]] std::uint32_t value_words(const Case& /*c*/) const override { return 1; }
};

constexpr DepthOperation depth_operation;

} // namespace

const Operation& operations::depth = depth_operation;

} // namespace glsort::support
