// radeonsi and iris report what they made of each shader as debug messages, given GALLIUM_THREAD=0.
#include "compiler.hpp"

#include "common/gl/context.hpp"
#include "inspect/hooks.hpp"

#include <cstring>

namespace glsort::compile {
namespace {

std::uint32_t number_after(const std::string& message, const std::string& label) {
    const std::size_t at = message.find(label);
    if (at == std::string::npos) throw std::runtime_error("no \"" + label + "\" in: " + message);
    return static_cast<std::uint32_t>(std::stoul(message.substr(at + label.size())));
}

bool read_radeonsi(const std::string& message, Compiled& compiled) {
    if (message.rfind("Shader Stats:", 0) != 0) return false;
    compiled.width = message.find("W32") != std::string::npos ? 32 : 64;
    compiled.vector_registers = number_after(message, " VGPRS: ");
    compiled.spills = number_after(message, "Spilled VGPRs: ");
    compiled.scalar_spills = number_after(message, "Spilled SGPRs: ");
    compiled.scratch_bytes = number_after(message, "Scratch: ");
    compiled.waves = number_after(message, "Max Waves: ");
    return true;
}

/// iris reports each width that it tried, and runs the widest.
bool read_iris(const std::string& message, Compiled& compiled) {
    const std::size_t counts_end = message.find(" spills:fills");
    if (counts_end == std::string::npos) return false;
    if (const std::uint32_t width = number_after(message, "SIMD"); width > compiled.width) {
        compiled.width = width;
        compiled.spills = number_after(message.substr(message.rfind(' ', counts_end - 1)), " ");
    }
    return true;
}

support::ContextOptions first_egl_device() {
    support::ContextOptions options;
    options.device = {support::Backend::egl_device, 0};
    options.debug = true;
    return options;
}

class Mesa final : public Compiler {
public:
    explicit Mesa(const std::string& renderer) {
        name = context_.identity().renderer + ", " + context_.identity().version;
        if (strcasestr(name.c_str(), renderer.c_str()) == nullptr)
            throw std::runtime_error("the renderer is " + name + ", not " + renderer);

        // The subgroup probe cannot run here, so the device gets its likeliest width.
        detail::Hooks hooks;
        const std::uint32_t amd_width = strcasestr(name.c_str(), "navi") != nullptr ? 32 : 64;
        hooks.edit_device = [this, amd_width](detail::Device& found) {
            found.subgroup_width = found.vendor == detail::Vendor::amd ? amd_width : 16;
            device = found;
        };
        const Result<Sorter> sorter = detail::create_sorter(context_.loader(), {}, hooks);
        if (!sorter) throw std::runtime_error(sorter.message());
        if (device.subgroup_api == detail::SubgroupApi::none)
            throw std::runtime_error(name + " has no subgroups");

        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
        glDebugMessageCallback(keep_message, this);
    }

    Compiled compile(const std::string& source) override {
        messages_.clear();
        const char* text = source.c_str();
        const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
        GLint linked = 0;
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        std::string log(16384, '\0');
        GLsizei length = 0;
        glGetProgramInfoLog(program, static_cast<GLsizei>(log.size()), &length, log.data());
        log.resize(static_cast<std::size_t>(length));
        GLint blocks = 0;
        glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
        glDeleteProgram(program);
        if (linked == 0) return {"the driver refused it: " + log};

        Compiled compiled{"the driver gave no statistics, so it made no machine code"};
        compiled.storage_blocks = static_cast<std::uint32_t>(blocks);
        for (const std::string& message : messages_) {
            if (read_radeonsi(message, compiled) || read_iris(message, compiled)) compiled.error.clear();
        }
        return compiled;
    }

private:
    static void GLAD_API_PTR keep_message(GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar* message,
                                          const void* self) {
        static_cast<const Mesa*>(self)->messages_.emplace_back(message);
    }

    support::Context context_{first_egl_device()};
    mutable std::vector<std::string> messages_;
};

} // namespace

std::unique_ptr<Compiler> mesa(const std::string& renderer) {
    return std::make_unique<Mesa>(renderer);
}

} // namespace glsort::compile
