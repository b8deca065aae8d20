#include "shader/source.hpp"

#include "message.hpp"
#include "shader/files.hpp"
#include "shader/rename.hpp"

#include <algorithm>

namespace glsort::detail {
namespace {

std::string capitals(std::string_view name) {
    std::string text(name);
    for (char& c : text) {
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    return text;
}

std::string version_and_extensions(const Kernel& kernel, const Device& device) {
    std::string text = "#version 450\n";
    if (kernel.uses_subgroups() && device.subgroup_api == SubgroupApi::khr) {
        text += "#extension GL_KHR_shader_subgroup_basic : require\n"
                "#extension GL_KHR_shader_subgroup_ballot : require\n";
        if (device.subgroup_arithmetic) text += "#extension GL_KHR_shader_subgroup_arithmetic : require\n";
    } else if (kernel.uses_subgroups()) {
        text += "#extension GL_ARB_shader_ballot : require\n"
                "#extension GL_ARB_gpu_shader_int64 : require\n";
    }
    // Arrays stay in registers only if their loops are unrolled, which NVIDIA does not do unasked.
    if (device.vendor == Vendor::nvidia) text += "#pragma optionNV(unroll all)\n";
    return text;
}

template <class Value>
void define(std::string& text, std::string_view name, Value value, const char* suffix = "") {
    text += concat("#define ", name, " ", static_cast<std::uint32_t>(value), suffix, "\n");
}

std::string kernel_defines(const Kernel& kernel, const Device& device) {
    std::string text;
    define(text, "GROUP_SIZE", kernel.shape.group_size);
    define(text, "ITEMS", kernel.shape.items);
    define(text, kernel.comparator != 0 ? "ITEM_WORDS" : "KEY_WORDS", kernel.words);
    define(text, "HAS_VALUES", kernel.has_values);
    define(text, "SEGMENTED", kernel.segmented);
    define(text, "RANKING", kernel.ranking);
    define(text, "SUBGROUP_API", kernel.uses_subgroups() ? device.subgroup_api : SubgroupApi::none);
    define(text, "SUBGROUP_ARITHMETIC", kernel.uses_subgroups() && device.subgroup_arithmetic);
    define(text, "MIN_WIDTH", kernel.min_width);
    define(text, "FIXED_WIDTH", kernel.fixed_width);
    define(text, "LOOKBACK_BATCH", kernel.lookback_batch);
    define(text, "TICKETS", kernel.tickets);
    define(text, "PREFETCH", kernel.prefetch);
    define(text, "BY_INDEX", kernel.by_index);
    return text;
}

/// The preprocessor and layout qualifiers take these, and some drivers want plain integers there.
bool is_signed_constant(std::string_view name) {
    const auto starts_with = [name](std::string_view prefix) {
        return name.substr(0, prefix.size()) == prefix;
    };
    return starts_with("binding_") || starts_with("table_") || starts_with("ranking_") ||
           starts_with("subgroup_");
}

std::string interface_defines() {
    std::string text;
    const auto define_constant = [&text](std::string_view name, std::uint32_t value) {
        define(text, capitals(name), value, is_signed_constant(name) ? "" : "u");
    };
#define GLSORT_DEFINE(name, value) define_constant(#name, shader::name);
    GLSORT_SHADER_CONSTANTS(GLSORT_DEFINE)
#undef GLSORT_DEFINE

    text += concat("layout(location = 0) uniform uvec4 parameters[", sizeof(Parameters) / 16, "];\n");
    std::size_t word = 0;
    const auto define_parameter = [&text, &word](std::string_view name) {
        text += concat("#define p_", name, " parameters[", word / 4, "].",
                       std::string_view("xyzw").substr(word % 4, 1), "\n");
        ++word;
    };
#define GLSORT_DEFINE(name) define_parameter(#name);
    GLSORT_SHADER_PARAMETERS(GLSORT_DEFINE)
#undef GLSORT_DEFINE
    return text;
}

/// Expands #include lines, each file once, where it first occurs: even under an #if that is false.
class Includer {
public:
    explicit Includer(const ShaderEditor& edit) : edit_(edit), files_(shader_files()) {}

    void include(const std::string& name, std::string& out) { // NOLINT(misc-no-recursion): each file once
        if (std::find(seen_.begin(), seen_.end(), name) != seen_.end()) return;
        seen_.push_back(name);

        const std::string text = read(name);
        constexpr std::string_view directive = "#include \"";
        for (std::size_t begin = 0; begin < text.size();) {
            const std::size_t end = std::min(text.find('\n', begin), text.size());
            const std::string_view line = std::string_view(text).substr(begin, end - begin);
            if (line.substr(0, directive.size()) == directive) {
                include(std::string(line.substr(directive.size(), line.rfind('"') - directive.size())), out);
            } else {
                out.append(line).push_back('\n');
            }
            begin = end + 1;
        }
    }

private:
    [[nodiscard]] std::string read(const std::string& name) const {
        const auto file = std::find_if(files_.begin(), files_.end(),
                                       [&](const ShaderFile& each) { return each.name == name; });
        std::string text = file != files_.end() ? std::string(file->text) : "#error no file " + name + "\n";
        if (edit_) edit_(name, text);
        return text;
    }

    const ShaderEditor& edit_;
    std::vector<ShaderFile> files_;
    std::vector<std::string> seen_;
};

/// The caller's text comes first and keeps its line numbers. The library's counts on from 100000.
std::string comparator_section(const ComparatorSource& comparator) {
    std::string text;
    define(text, "GLSORT_BUFFER_0", shader::binding_extra);
    define(text, "GLSORT_BUFFER_1", shader::binding_second_extra);
    define(text, "GLSORT_PARAMETERS", parameter_binding);
    return concat(text, "#line 1\n", comparator.text, "\n\n#line 100000\n",
                  "#define GLSORT_DECODE(glsort_to, glsort_from, GLSORT_WORD) ", comparator.decoder, "\n");
}

} // namespace

const char* file_of(Shader shader) {
    switch (shader) {
    case Shader::probe: return "probe.comp";
    case Shader::launch: return "launch.comp";
    case Shader::move: return "move.comp";
    case Shader::sort_tile: return "radix/sort_tile.comp";
    case Shader::merge_runs: return "radix/merge_runs.comp";
    case Shader::histogram: return "radix/histogram.comp";
    case Shader::scan: return "radix/scan.comp";
    case Shader::scatter: return "radix/scatter.comp";
    case Shader::onesweep_histogram: return "radix/onesweep_histogram.comp";
    case Shader::onesweep_scatter: return "radix/onesweep_scatter.comp";
    case Shader::finish: return "radix/finish.comp";
    case Shader::classify_segments: return "segments/classify.comp";
    case Shader::sort_short_segments: return "segments/sort_short.comp";
    case Shader::cull: return "depth/cull.comp";
    case Shader::cull_scan: return "depth/cull_scan.comp";
    case Shader::depth_keys: return "depth/keys.comp";
    case Shader::record_layout: return "merge/layout_probe.comp";
    case Shader::merge_tiles: return "merge/sort_tiles.comp";
    case Shader::merge_partition: return "merge/partition.comp";
    case Shader::merge: return "merge/merge.comp";
    }
    return "unknown";
}

std::string kernel_source(const Kernel& kernel, const Device& device, const ComparatorSource* comparator,
                          const ShaderEditor& edit) {
    std::string body = kernel_defines(kernel, device) + interface_defines();
    Includer(edit).include(file_of(kernel.shader), body);

    const std::string head = version_and_extensions(kernel, device);
    if (comparator == nullptr) return head + body;
    return head + comparator_section(*comparator) + prefix_declared_names(body);
}

} // namespace glsort::detail
