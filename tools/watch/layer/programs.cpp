#include "watch/layer/programs.hpp"

#include "watch/layer/layout_check.hpp"
#include "watch/recording_json.hpp"
#include "watch/shader/unchecked.hpp"

namespace glsort::watch {
namespace {

GLuint shader_integer(GLuint shader, GLenum what) {
    GLint value = 0;
    DRIVER(glGetShaderiv)(shader, what, &value);
    return static_cast<GLuint>(value);
}

bool is_compute_shader(GLuint shader) {
    return DRIVER(glIsShader)(shader) && shader_integer(shader, GL_SHADER_TYPE) == GL_COMPUTE_SHADER;
}

} // namespace

void Programs::set_shader_source(GLuint shader, std::vector<std::string> strings) {
    if (is_compute_shader(shader)) shaders_[shader] = std::move(strings);
}

void Programs::linked(GLuint program) {
    if (!DRIVER(glIsProgram)(program)) return;
    std::vector<GLuint> shaders(program_integer(program, GL_ATTACHED_SHADERS));
    programs_.erase(program);
    if (shaders.empty()) return;
    DRIVER(glGetAttachedShaders)(program, static_cast<GLsizei>(shaders.size()), nullptr, shaders.data());
    if (!is_compute_shader(shaders[0])) return;

    Program& entry = programs_[program];
    entry.shader_label = label_of(GL_SHADER, shaders[0]);
    const auto strings = shaders_.find(shaders[0]);
    if (shaders.size() > 1) {
        entry.unchecked = "it is linked from several shader objects";
    } else if (strings == shaders_.end() || shader_integer(shaders[0], GL_SHADER_SOURCE_LENGTH) == 0) {
        entry.unchecked = "it was given as SPIR-V, without its source";
    } else {
        entry.source = std::make_shared<Source>(strings->second);
    }
}

void Programs::set_program_source(GLuint program, const std::vector<std::string>& strings) {
    programs_[program] = {std::make_shared<Source>(strings), "", ""};
}

void Programs::loaded_binary(GLuint program) {
    programs_[program] = {nullptr, "", "it was loaded as a binary: empty the program's shader cache"};
}

Programs::Program& Programs::find(GLuint program) {
    return programs_.emplace(program, Program{nullptr, "", "its source was not seen"}).first->second;
}

Twin& Programs::make_twin(GLuint program, const Source& source, const Journal& journal) {
    if (const auto known = twins_.find(source.digest()); known != twins_.end()) return known->second;
    const auto defines = [this](const std::string& macro) {
        const auto [entry, is_new] = macros_.emplace(macro, false);
        if (is_new) entry->second = driver_defines(macro);
        return entry->second;
    };
    const auto image_unit = [program](const std::string& name) { return unit_of(program, name).value_or(0); };
    TwinShader shader = make_twin_shader(source, {context_api().is_es, defines, image_unit});
    journal.dump(to_hex(source.digest()) + ".comp", shader.glsl);
    return twins_.emplace(source.digest(), Twin(std::move(shader))).first->second;
}

Twin& Programs::twin_of(GLuint program, const Journal& journal) {
    Program& entry = find(program);
    if (entry.twin == nullptr && entry.unchecked.empty()) {
        try {
            Twin& twin = make_twin(program, *entry.source, journal);
            check_layouts(program, twin.shader());
            entry.twin = &twin;
        } catch (const std::exception& error) {
            entry.unchecked = error.what();
        }
    }
    if (entry.twin == nullptr) throw Unchecked(entry.unchecked);
    return *entry.twin;
}

} // namespace glsort::watch
