#include "variants.hpp"

#include "engine/engine.hpp"
#include "glsl/files.hpp"
#include "self_check/self_check.hpp"
#include "self_check/user_code.hpp"

#include <glad/gl.h>

#include <map>
#include <stdexcept>

namespace glsort::compile {
namespace {

using namespace detail;

/// Those that move in every pass, and one that is sorted by index.
constexpr std::array<std::uint32_t, 5> record_words{1, 2, 3, 4, 8};

/// Orders records by their first word and then their last. Its id is its number of words.
UserSource comparator_of(std::uint64_t words) {
    const Member member{".parts[0]", GL_UNSIGNED_INT, 0, static_cast<std::uint32_t>(words), 4};
    return comparator_source(
        concat("struct Record { uint parts[", words, "]; };\n", "bool less(Record a, Record b) {\n",
               "    return a.parts[0] != b.parts[0] ? a.parts[0] < b.parts[0] : a.parts[", words - 1,
               "] < b.parts[", words - 1, "];\n}\n"),
        record_decoder({member}));
}

template <class Kind>
void add_at_full_size(const Platform& platform, Result<Kind> operation, Needs& needs) {
    if (!operation) throw std::logic_error(operation.message());
    operation->count = std::min<std::uint64_t>(max_count(platform, *operation), 1 << 26);
    Plan plan;
    add_needs(platform, *operation, needs, plan);
}

void add_every_kind_of_sort(const Platform& platform, Needs& needs) {
    const auto add = [&](auto operation) { add_at_full_size(platform, std::move(operation), needs); };
    for (const KeyType type : {KeyType::u32, KeyType::u64}) {
        for (const std::uint32_t value_size : {0U, 4U, 8U}) {
            SortDesc desc;
            desc.keys = desc.count_buffer = future_buffer;
            desc.count = 0;
            desc.key_type = type;
            desc.write_indices = value_size == 4;
            if (value_size != 0) {
                desc.values = future_buffer;
                desc.value_size = value_size;
            }
            add(describe(desc));
            desc.segment_offsets = future_buffer;
            desc.segment_count = 1000;
            add(describe(desc));
        }
    }
    for (const std::uint32_t words : record_words) {
        RecordSortDesc desc;
        desc.records = future_buffer;
        desc.count = 0;
        add(describe(desc, {words, words}));
    }
    DepthSortDesc desc;
    desc.positions = desc.indices = desc.visible_count = future_buffer;
    desc.count = 0;
    desc.culling = Culling::frustum;
    add(describe(desc));
    add(describe(ScanDesc{future_buffer, {}, {}, 0, {}, {}}));
}

/// These add kernels to those of plain sorts, or change the key code. Neither depends on the path, so one
/// will do.
void add_every_option(const Platform& platform, Needs& needs) {
    const auto add = [&](auto operation) { add_at_full_size(platform, std::move(operation), needs); };
    SortDesc keys;
    keys.keys = keys.keys_out = keys.values_out = future_buffer;
    keys.count = 0;
    keys.write_indices = true;
    keys.limit = 100;
    for (const KeyType type : {KeyType::u16, KeyType::u64}) {
        keys.key_type = type;
        add(describe(keys));
    }
    keys.limit = no_limit;
    keys.key_type = KeyType::u16;
    add(describe(keys));
    keys.segment_offsets = keys.segment_ends = future_buffer;
    keys.segment_count = 1000;
    for (const KeyType type : {KeyType::u8, KeyType::u64}) {
        keys.key_type = type;
        add(describe(keys));
    }

    DepthSortDesc depth;
    depth.positions = depth.indices = depth.visible_count = future_buffer;
    depth.transforms = depth.transform_indices = depth.radii = future_buffer;
    depth.count = 0;
    depth.culling = Culling::frustum;
    add(describe(depth));
    depth.input_indices = future_buffer;
    depth.primitive = Primitive::triangles;
    depth.index_type = IndexType::u16;
    depth.position_format = PositionFormat::f16;
    depth.key_steps = KeySteps::relative;
    add(describe(depth));

    ComputedSortDesc computed;
    computed.indices = future_buffer;
    computed.count = 0;
    add(describe(computed, trial_key_function_facts(1)));
    add(describe(RangesDesc{future_buffer, KeyType::u64, 0, all_bits, 0, {}, future_buffer, 100}));
}

std::vector<Kernel> kernels_for(const Device& device, const TuningEditor& edit_tuning) {
    Needs needs;
    // The engine builds these by itself.
    needs.kernels.push_back(key_function_probe(trial_key_function_facts(1).id));
    needs.kernels.push_back(comparator_probe(record_words.back()));
    if (device.subgroup_api != SubgroupApi::none) needs.kernels.push_back(probe_step().kernel);
    for (const Path path : {Path::portable, Path::subgroup, Path::onesweep}) {
        if (path == Path::portable || device.subgroup_api != SubgroupApi::none)
            add_every_kind_of_sort({device, path, edit_tuning}, needs);
    }
    add_every_option(
        {device, device.subgroup_api == SubgroupApi::none ? Path::portable : Path::onesweep, edit_tuning},
        needs);
    return needs.kernels;
}

std::string name_of(const Kernel& kernel) {
    std::string name = concat(kernel.file.c_str(), " ", kernel.shape.group_size, "x", kernel.shape.items);
    for (const Define& define : kernel.defines) {
        if (define.value != 0 && !define.is_uint) name += concat(" ", define.name.c_str(), "=", define.value);
    }
    return name;
}

void require_every_file(const std::vector<Kernel>& kernels) {
    for (const ShaderFile& file : shader_files()) {
        const auto uses_file = [&file](const Kernel& kernel) { return file.name == kernel.file.c_str(); };
        if (file.name.find(".comp") != std::string_view::npos &&
            std::none_of(kernels.begin(), kernels.end(), uses_file)) {
            throw std::logic_error(
                concat("no kind of sort in tests/drivers/compile/variants.cpp uses ", file.name));
        }
    }
}

/// Each file of block/ and include/ as a kernel's only include, with the inputs of a step that uses it.
void add_primitives_alone(std::vector<Kernel> kernels, const Device& device,
                          std::vector<ShaderVariant>& variants) {
    // Some files need subgroups, and none rules them out.
    std::stable_partition(kernels.begin(), kernels.end(),
                          [](const Kernel& each) { return each.uses_subgroups; });
    std::map<std::string, Kernel> users;
    for (const Kernel& kernel : kernels) {
        kernel_source(kernel, device, nullptr, [&](std::string_view file, std::string& /*text*/) {
            if (starts_with(file, "block/") || starts_with(file, "include/")) users.emplace(file, kernel);
        });
    }
    for (auto& user : users) {
        Kernel& kernel = user.second;
        kernel.key_loader = "";
        const auto alone = [&](std::string_view file, std::string& text) {
            if (file == kernel.file.c_str()) text = "#include \"" + user.first + "\"\nvoid main() {}\n";
        };
        variants.push_back({user.first + " alone", kernel_source(kernel, device, nullptr, alone)});
    }
}

} // namespace

std::vector<ShaderVariant> variants_for(const Device& device, const TuningEditor& edit_tuning) {
    const std::vector<Kernel> kernels = kernels_for(device, edit_tuning);
    if (device.vendor == Vendor::nvidia) require_every_file(kernels);
    std::vector<ShaderVariant> variants;
    for (const Kernel& kernel : kernels) {
        const UserSource user = kernel.user_code > last_trial_comparator
                                    ? trial_key_function(1)
                                    : comparator_of(std::max<std::uint64_t>(kernel.user_code, 1));
        variants.push_back({name_of(kernel),
                            kernel_source(kernel, device, kernel.user_code != 0 ? &user : nullptr),
                            kernel.defined("KEY_WORDS") <= 1 && kernel.defined("ITEM_WORDS") <= 1});
    }
    if (device.vendor == Vendor::nvidia) add_primitives_alone(kernels, device, variants);
    return variants;
}

std::string spilling_shader() {
    constexpr int values = 300;
    std::string loads;
    std::string stores;
    for (int i = 0; i < values; ++i) {
        loads += concat("uint v", i, " = atomicAdd(words[at + ", i, "u], 1u);\n");
        stores += concat("words[at + ", i, "u] = v", i, ";\n");
    }
    return "#version 450\nlayout(local_size_x = 256) in;\n"
           "layout(std430, binding = 0) buffer Block { uint words[]; };\n"
           "void main() {\nuint at = gl_LocalInvocationIndex * 1024u;\n" +
           loads + "memoryBarrierBuffer();\nbarrier();\n" + stores + "}\n";
}

} // namespace glsort::compile
