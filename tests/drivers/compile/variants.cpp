#include "variants.hpp"

#include "engine/engine.hpp"
#include "glsl/files.hpp"
#include "self_check/self_check.hpp"
#include "self_check/user_code.hpp"
#include "support/planned_case.hpp"

#include <glad/gl.h>

#include <map>
#include <stdexcept>

namespace glsort::compile {
namespace {

using namespace detail;

/// Orders records by their first word and then their last. Its id is its number of words.
UserSource comparator_of(std::uint64_t words) {
    const Member member{".parts[0]", GL_UNSIGNED_INT, 0, static_cast<std::uint32_t>(words), 4};
    return comparator_source(
        concat("struct Record { uint parts[", words, "]; };\n", "bool less(Record a, Record b) {\n",
               "    return a.parts[0] != b.parts[0] ? a.parts[0] < b.parts[0] : a.parts[", words - 1,
               "] < b.parts[", words - 1, "];\n}\n"),
        record_decoder({member}));
}

std::vector<Kernel> kernels_for(const Device& device, const TuningEditor& edit_tuning) {
    Needs needs;
    // The engine builds these by itself.
    needs.kernels.push_back(key_function_probe(trial_key_function_facts(1).id));
    needs.kernels.push_back(comparator_probe(8));
    if (device.subgroup_api != SubgroupApi::none) needs.kernels.push_back(probe_step().kernel);
    for (const support::Case& c : catalogue(support::in_compilers)) {
        const test::PlannedCase planned(c);
        for (const Path path : {Path::portable, Path::subgroup, Path::onesweep}) {
            if (path != Path::portable && device.subgroup_api == SubgroupApi::none) continue;
            const Platform platform{device, path, edit_tuning};
            const std::uint64_t count =
                std::min<std::uint64_t>(max_count(platform, *planned.operation(0)), 1 << 26);
            Plan plan;
            const auto operation = planned.operation(count);
            for (Operand& operand : operation->operands) {
                // Vertices that exceed a binding take one more kernel, and otherwise the same ones.
                if (operand.use == Use::large_input) operand.set_exact_bytes(2 * device.max_binding_bytes);
            }
            add_needs(platform, *operation, needs, plan);
            // Only a failure of the chained kernel leads to its stand-in.
            if (plan.variant.is_chained && operation->excluded.add(plan.variant))
                add_needs(platform, *operation, needs, plan);
        }
    }
    return needs.kernels;
}

std::string name_of(const Kernel& kernel) {
    std::string name = concat(kernel.file.c_str(), " ", kernel.shape.group_size, "x", kernel.shape.items);
    for (const Define& define : kernel.defines) {
        if (define.value != 0 && !define.is_uint) name += concat(" ", define.name.c_str(), "=", define.value);
    }
    return name;
}

bool has_items_of_one_word(const Kernel& kernel) {
    return std::none_of(kernel.defines.begin(), kernel.defines.end(), [](const Define& define) {
        return (define.name == "KEY_WORDS" || define.name == "ITEM_WORDS") && define.value > 1;
    });
}

void require_every_file(const std::vector<Kernel>& kernels) {
    for (const ShaderFile& file : shader_files()) {
        const auto uses_file = [&file](const Kernel& kernel) { return file.name == kernel.file.c_str(); };
        if (file.name.find(".comp") != std::string_view::npos &&
            std::none_of(kernels.begin(), kernels.end(), uses_file)) {
            throw std::logic_error(concat("no row of the catalogue that is in_compilers uses ", file.name));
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
            if (detail::starts_with(file, "block/") || detail::starts_with(file, "include/"))
                users.emplace(file, kernel);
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
                            has_items_of_one_word(kernel)});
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
