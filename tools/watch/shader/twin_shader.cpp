// GLSL to SPIR-V with shaderc, and back with SPIRV-Cross.
#include "watch/shader/twin_shader.hpp"

#include "watch/shader/instrument.hpp"
#include "watch/shader/unchecked.hpp"

#include <shaderc/shaderc.hpp>
#include <spirv_cross_c.h>

#include <memory>
#include <set>

namespace glsort::watch {
namespace {

constexpr const char* runtime_glsl =
#include "runtime.glsl.inc"
    ;
constexpr const char* runtime_mark = "// The runtime goes here.";

/// shaderc's first error, with the user's number for its line.
std::string first_error(const std::string& log, const Source& source) {
    std::string error = log.substr(0, log.find('\n'));
    const std::size_t text = error.find(" error: ");
    if (text == std::string::npos) return error;
    const auto position = static_cast<std::uint32_t>(std::atoi(error.c_str() + error.find(':') + 1));
    return (position == 0 ? "" : source.quote(position, "").where() + ": ") + error.substr(text + 8);
}

Words to_spirv(const Source& source, const MacroTest& driver_defines) {
    shaderc::CompileOptions options;
    options.SetTargetEnvironment(shaderc_target_env_opengl, shaderc_env_version_opengl_4_5);
    options.SetTargetSpirv(shaderc_spirv_version_1_3);
    options.SetGenerateDebugInfo();
    options.SetAutoBindUniforms(true);
    options.SetAutoMapLocations(true);
    options.SetSuppressWarnings();
    // The driver has judged the limits already.
    for (const shaderc_limit limit :
         {shaderc_limit_max_compute_work_group_size_x, shaderc_limit_max_compute_work_group_size_y,
          shaderc_limit_max_compute_work_group_size_z, shaderc_limit_max_atomic_counter_bindings,
          shaderc_limit_max_combined_texture_image_units}) {
        options.SetLimit(limit, 4096);
    }
    // It keeps glslang's tables of built-in functions, which are slow to make.
    static const auto* const compiler = new shaderc::Compiler;
    const shaderc::SpvCompilationResult result = compiler->CompileGlslToSpv(
        source.for_shaderc(driver_defines), shaderc_compute_shader, "shader", options);
    if (result.GetCompilationStatus() != shaderc_compilation_status_success)
        throw Unchecked("shaderc cannot compile it: " + first_error(result.GetErrorMessage(), source));
    return {result.begin(), result.end()};
}

struct Dialect {
    bool is_es = false;
    unsigned version = 0;
    /// SPIRV-Cross writes float atomics and most of KHR_shader_subgroup only for Vulkan. Without descriptor
    /// sets, nothing else differs.
    bool as_for_vulkan = false;
    std::vector<std::string> extensions{};
};

std::string to_glsl(const Words& spirv, const Dialect& dialect) {
    spvc_context context = nullptr;
    if (spvc_context_create(&context) != SPVC_SUCCESS) throw std::bad_alloc();
    const std::unique_ptr<spvc_context_s, void (*)(spvc_context)> owner(context, spvc_context_destroy);
    const auto check = [&](spvc_result result) {
        if (result == SPVC_SUCCESS) return;
        throw Unchecked(std::string("SPIRV-Cross cannot translate it: ") +
                        spvc_context_get_last_error_string(context));
    };
    spvc_parsed_ir parsed = nullptr;
    spvc_compiler compiler = nullptr;
    spvc_compiler_options options = nullptr;
    check(spvc_context_parse_spirv(context, spirv.data(), spirv.size(), &parsed));
    check(spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                       &compiler));
    check(spvc_compiler_create_compiler_options(compiler, &options));
    check(spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, dialect.version));
    check(spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES, dialect.is_es));
    check(spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_VULKAN_SEMANTICS,
                                         dialect.as_for_vulkan));
    check(spvc_compiler_install_compiler_options(compiler, options));
    for (const std::string& extension : dialect.extensions)
        check(spvc_compiler_require_extension(compiler, extension.c_str()));
    check(spvc_compiler_add_header_line(compiler, runtime_mark));
    const char* glsl = nullptr;
    check(spvc_compiler_compile(compiler, &glsl));
    return glsl;
}

/// SPIRV-Cross declares an atomic counter as a plain uint.
std::string with_counters_declared(std::string glsl) {
    for (std::size_t at = 0; (at = glsl.find("\nlayout(binding", at)) != std::string::npos;) {
        at = glsl.find(')', at);
        if (glsl.compare(at, 7, ") uint ") == 0) glsl.insert(at + 2, "uniform atomic_");
    }
    return glsl;
}

/// SPIRV-Cross misspells one extension, and asks for Vulkan's atomics. The source's own lines enable GL's.
std::string with_extensions_mended(std::string glsl) {
    for (std::size_t at = 0; (at = glsl.find("#extension GL_EXT_shader_atomic_", at)) != std::string::npos;)
        glsl.erase(at, glsl.find('\n', at) - at);
    return rename_identifiers(glsl, [](const std::string& name) {
        return name == "GL_ARB_shader_int64" ? "GL_ARB_gpu_shader_int64" : name;
    });
}

bool has_float_atomics(const Module& module) {
    return std::any_of(module.code.begin(), module.code.end(), [&](const Instruction& in) {
        return is_atomic(in.op) && in.type() != 0 && module.definition(in.type()).op == SpvOpTypeFloat;
    });
}

/// The shader's own extension if it has one. Otherwise one that tells which races lie within a subgroup.
SubgroupExtension choose_extension(SubgroupExtension used, const MacroTest& driver_defines) {
    const bool has_khr = driver_defines("GL_KHR_shader_subgroup_ballot");
    const bool has_arb = driver_defines("GL_ARB_shader_ballot") && driver_defines("GL_ARB_gpu_shader_int64");
    if (has_arb && (used == SubgroupExtension::arb || !has_khr)) return SubgroupExtension::arb;
    return has_khr ? SubgroupExtension::khr : SubgroupExtension::none;
}

std::string runtime_for(const TwinShader& twin, const Instruction& local_size, SubgroupExtension extension) {
    std::string text;
    const auto define = [&](const std::string& name, const std::string& value) {
        text += "#define WATCH_" + name + " " + value + "\n";
    };
    const auto number = [](std::size_t value) { return std::to_string(value) + "u"; };
    define("GROUP_SIZE", "uvec3(" + number(local_size[2]) + ", " + number(local_size[3]) + ", " +
                             number(local_size[4]) + ")");
    define("BLOCKS", number(twin.blocks.size() + 1));
    define("LOG_BINDING", std::to_string(twin.log_binding));
    define("OUTSIDE_IMAGE", number(outside_image));
    define("LANE", number(lane_signal));
    define("BARRIER", number(barrier_signal));
    define("MEETING", number(meeting_signal));
    define("FENCE", number(fence_signal));
    if (extension != SubgroupExtension::none)
        define(extension == SubgroupExtension::khr ? "KHR" : "ARB", "1");
    return text + runtime_glsl;
}

/// Puts the runtime's functions in place of the empty ones, and its group numbers in place of the batch's.
std::string link_runtime(const std::string& glsl, const std::vector<std::string>& stubs,
                         const std::string& runtime) {
    // A function's name first occurs in its definition.
    std::set<std::string> undefined(stubs.begin(), stubs.end());
    const auto rename = [&](const std::string& name) -> std::string {
        if (name == "gl_WorkGroupID") return "watch_group_id()";
        if (name == "gl_GlobalInvocationID") return "watch_global_id()";
        if (name == "gl_NumWorkGroups") return "watch_group_counts";
        return undefined.erase(name) != 0 ? "unused_" + name : name;
    };
    const std::size_t mark = glsl.find(runtime_mark);
    return glsl.substr(0, mark) + runtime + rename_identifiers(glsl.substr(glsl.find('\n', mark)), rename);
}

} // namespace

TwinShader make_twin_shader(const Source& source, const Target& target) {
    Module module(to_spirv(source, target.defines));
    const Instruction local_size = module.first(SpvOpExecutionMode);
    if (local_size[1] != SpvExecutionModeLocalSize) throw Unchecked("it has no fixed group size");
    const SubgroupExtension used = subgroups_used_by(module);

    TwinShader twin;
    twin.group_size = local_size[2] * local_size[3] * local_size[4];
    twin.uses_subgroups = used != SubgroupExtension::none;
    Dialect dialect{target.is_es, std::max(source.version(), target.is_es ? 310U : 430U),
                    used == SubgroupExtension::khr || has_float_atomics(module)};
    const std::vector<std::string> stubs = instrument(module, twin, source, target);

    const SubgroupExtension extension = twin.shared_cells != 0 || twin.uses_subgroups
                                            ? choose_extension(used, target.defines)
                                            : SubgroupExtension::none;
    if (extension == SubgroupExtension::khr) {
        dialect.extensions = {"GL_KHR_shader_subgroup_basic", "GL_KHR_shader_subgroup_ballot"};
    } else if (extension == SubgroupExtension::arb) {
        dialect.extensions = {"GL_ARB_gpu_shader_int64", "GL_ARB_shader_ballot"};
    }
    for (const std::string& name : source.extensions()) {
        if (target.defines(name)) dialect.extensions.push_back(name);
    }
    const std::string glsl = with_extensions_mended(to_glsl(module.words(), dialect));
    twin.glsl = link_runtime(with_counters_declared(glsl), stubs, runtime_for(twin, local_size, extension));
    return twin;
}

} // namespace glsort::watch
