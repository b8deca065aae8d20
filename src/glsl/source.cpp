#include "glsl/source.hpp"

#include "base/message.hpp"
#include "glsl/files.hpp"
#include "glsl/rename.hpp"
#include "glsl/user_text.hpp"
#include "plan/user_facts.hpp"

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

struct DialectText {
    /// Only directives, so that a user's own #extension may follow.
    const char* version;
    /// The file that gives it what GLSL 4.50 has, or null.
    const char* file;
};

DialectText text_of(Dialect dialect) {
    switch (dialect) {
    case Dialect::gl_430: return {"#version 430\n", "dialects/integer_mix.glsl"};
    case Dialect::es_310:
        return {"#version 310 es\n"
                "#if defined(GL_EXT_gpu_shader5)\n#extension GL_EXT_gpu_shader5 : require\n"
                "#elif defined(GL_OES_gpu_shader5)\n#extension GL_OES_gpu_shader5 : require\n"
                "#else\n#define precise\n#endif\n",
                "dialects/ordering_barrier.glsl"};
    case Dialect::es_320: return {"#version 320 es\n", nullptr};
    case Dialect::gl_450: break;
    }
    return {"#version 450\n", nullptr};
}

/// The rest of a file with this line needs the user's GLSL, and follows that.
constexpr std::string_view after_user_text = "#pragma after_user_text\n";

std::string version_and_extensions(const Kernel& kernel, const Device& device) {
    std::string text = text_of(device.dialect).version;
    if (kernel.uses_subgroups && device.subgroup_api == SubgroupApi::khr) {
        text += "#extension GL_KHR_shader_subgroup_basic : require\n"
                "#extension GL_KHR_shader_subgroup_ballot : require\n";
        if (device.subgroup_arithmetic) text += "#extension GL_KHR_shader_subgroup_arithmetic : require\n";
        if (quirks_of(device).sums_by_shuffles) {
            text += "#extension GL_KHR_shader_subgroup_shuffle : require\n"
                    "#extension GL_KHR_shader_subgroup_shuffle_relative : require\n";
        }
    } else if (kernel.uses_subgroups) {
        text += "#extension GL_ARB_shader_ballot : require\n"
                "#extension GL_ARB_gpu_shader_int64 : require\n";
    }
    if (quirks_of(device).needs_unroll_pragma) text += "#pragma optionNV(unroll all)\n";
    return text;
}

template <class Value>
void define(std::string& text, std::string_view name, Value value, const char* suffix = "") {
    text += concat("#define ", name, " ", static_cast<std::uint32_t>(value), suffix, "\n");
}

std::string defines_of(const Kernel& kernel, const Device& device) {
    std::string text;
    define(text, "GROUP_SIZE", kernel.shape.group_size);
    define(text, "ITEMS", kernel.shape.items);
    define(text, "SUBGROUP_API_KHR", SubgroupApi::khr);
    define(text, "SUBGROUP_API", kernel.uses_subgroups ? device.subgroup_api : SubgroupApi::none);
    define(text, "SUBGROUP_ARITHMETIC", kernel.uses_subgroups && device.subgroup_arithmetic);
    define(text, "SHUFFLE_WIDTH", quirks_of(device).sums_by_shuffles ? device.subgroup_width : 0);
    for (const Define& each : kernel.defines)
        define(text, each.name.c_str(), each.value, each.is_uint ? "u" : "");
    return text;
}

std::string uniforms_of(const Kernel& kernel, const Device& device) {
    if (kernel.first_row() == 0) return "";
    std::string text =
        concat("layout(location = 0) uniform uvec4 parameters[", kernel.first_row() + kernel.rows, "];\n");
    // Plans use the x axis only, so this adds 0. No condition then seems to depend on uniforms alone.
    const char* disguise = quirks_of(device).compiles_uniforms_in ? " + gl_WorkGroupID.y" : "";
    std::size_t word = 0;
    const auto name_word = [&](const char* prefix, Name name) {
        text += concat("#define ", prefix, name.c_str(), " (parameters[", word / 4, "][", word % 4, "]",
                       disguise, ")\n");
        ++word;
    };
    for (const ArrayName& array : kernel.arrays)
        name_word("p_base_", array.name);
    for (const Name parameter : kernel.parameters)
        name_word("p_", parameter);
    if (kernel.rows != 0)
        text += concat("#define UNIFORM_ROW(index) (parameters[", kernel.first_row(), "u + (index)]",
                       disguise, ")\n");
    return text;
}

std::string blocks_of(const Kernel& kernel) {
    std::string text;
    std::uint32_t declared = 0;
    for (std::size_t index = 0; index < kernel.arrays.size(); ++index) {
        const ArrayName& array = kernel.arrays[index];
        if (array.kind == ArrayName::Kind::user) continue;
        const char* block = array.kind == ArrayName::Kind::temp ? "temp" : array.name.c_str();
        const std::uint32_t binding = kernel.binding_of(index);
        if ((declared >> binding & 1U) == 0) {
            define(text, "BINDING_" + capitals(block), binding);
            text += concat("layout(std430, binding = ", binding, kernel.is_coherent ? ") coherent" : ")",
                           " buffer ", block, "_block { uint ", block, "_words[]; };\n");
        }
        declared |= 1U << binding;
        text += concat("#define ", capitals(array.name.c_str()), "(index) AT(", block, "_words, p_base_",
                       array.name.c_str(), " + (index))\n");
    }
    return text;
}

/// Expands #include lines, each file once, where it first occurs: even under an #if that is false.
class Includer {
public:
    explicit Includer(const ShaderEditor& edit) : edit_(edit), files_(shader_files()) {}

    /// The files' parts that follow the user's GLSL.
    [[nodiscard]] const std::string& tail() const { return tail_; }

    void include(const std::string& name, std::string& out) { // NOLINT(misc-no-recursion): each file once
        if (std::find(seen_.begin(), seen_.end(), name) != seen_.end()) return;
        seen_.push_back(name);

        std::string text = read(name);
        if (const std::size_t split = text.find(after_user_text); split != std::string::npos) {
            tail_ += text.substr(split + after_user_text.size());
            text.erase(split);
        }
        constexpr std::string_view directive = "#include \"";
        for (std::size_t begin = 0; begin < text.size();) {
            const std::size_t end = std::min(text.find('\n', begin), text.size());
            const std::string_view line = std::string_view(text).substr(begin, end - begin);
            if (starts_with(line, directive)) {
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
    std::string tail_;
};

/// In OpenGL ES, a sampler would otherwise return values of low precision, or have no default at all.
std::string sampler_precisions(Dialect dialect) {
    if (!is_es(dialect)) return "";
    std::string text;
    for (const char* prefix : {"", "i", "u"}) {
        for (const char* shape : {"2D", "3D", "Cube", "2DArray"})
            text += concat("precision highp ", prefix, "sampler", shape, ";\n");
    }
    return text;
}

/// `library` is the kernel's text, and after the line `after_user_text` its tail.
std::string with_user_code(const UserSource& source, const std::string& dialect, const std::string& library) {
    const UserText user = split_user_text(source.text);
    const std::string renamed = prefix_declared_names(library);
    const std::size_t split = renamed.find(after_user_text);
    const std::string library_lines = concat("#line ", first_library_line, "\n");
    std::string text;
    for (std::uint32_t i = 0; i < source.buffers; ++i)
        define(text, concat("GLSORT_BUFFER_", i), first_user_binding(source.buffers) + i);
    define(text, "GLSORT_PARAMETERS", user_parameter_binding);
    return concat(text, "#line 1\n", user.extensions, library_lines, dialect, renamed.substr(0, split),
                  "#undef mix\n#undef barrier\n#line 1\n", user.code, "\n", library_lines, source.macros,
                  renamed.substr(split + after_user_text.size()));
}

} // namespace

UserSource comparator_source(std::string_view text, std::string_view decoder) {
    return {std::string(text), comparator_buffers,
            concat("#define GLSORT_DECODE(glsort_to, glsort_from, GLSORT_WORD) ", decoder, "\n")};
}

UserSource key_function_source(std::string_view text, std::string_view type) {
    const char* bits_type = type.back() == '2' ? "uvec2" : "uint";
    std::string macros =
        concat("#define GLSORT_KEY(glsort_from, glsort_to) ", type, " glsort_made = ", type, "(0); ",
               "bool glsort_keeps = key(glsort_from, glsort_made); ",
               "glsort_to = ", type == "float" ? "glsort_float_bits" : bits_type, "(glsort_made); ",
               "return glsort_keeps;\n#define GLSORT_KEY_BITS ", bits_type, "\n#define GLSORT_OTHER_KEYS");
    // Desktop GLSL would convert a key of another type without a word. These clash with such a function.
    for (const std::string_view other : {"int", "uint", "ivec2"}) {
        if (other != type)
            macros += concat(" bool key(uint glsort_from, out ", other, " glsort_to) { glsort_to = ", other,
                             "(0); return false; }");
    }
    return {std::string(text), key_function_buffers, macros + "\n"};
}

std::string kernel_source(const Kernel& kernel, const Device& device, const UserSource* user,
                          const ShaderEditor& edit) {
    std::string body = defines_of(kernel, device) + uniforms_of(kernel, device) + blocks_of(kernel);
    Includer includer(edit);
    includer.include("include/access.glsl", body);
    if (kernel.key_loader != "") includer.include(kernel.key_loader.c_str(), body);
    includer.include(kernel.file.c_str(), body);
    if (user != nullptr && user->checks_loop_cap) {
        constexpr std::string_view entry = "void main()";
        body.replace(body.rfind(entry), entry.size(), "void run_kernel()");
        define(body, "BINDING_LOOP_CAP", loop_cap_binding);
        includer.include("engine/loop_cap.glsl", body);
    }

    const std::string head = version_and_extensions(kernel, device);
    std::string dialect;
    if (const char* file = text_of(device.dialect).file) includer.include(file, dialect);
    if (user == nullptr) return head + dialect + body;
    dialect += sampler_precisions(device.dialect);
    return head + with_user_code(*user, dialect, concat(body, after_user_text, includer.tail()));
}

} // namespace glsort::detail
