#include "common/emulation/edits.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace glsort::detail {
std::vector<ShaderFile> emulation_files();
} // namespace glsort::detail

namespace glsort::emulation {
namespace {

std::string_view text_of(const std::vector<detail::ShaderFile>& files, std::string_view name) {
    for (const detail::ShaderFile& file : files) {
        if (file.name == name) return file.text;
    }
    throw std::logic_error("there is no shader file " + std::string(name));
}

template <class Function, class Next>
void chain(Function& function, Next next) {
    function = [first = std::move(function), next = std::move(next)](auto&&... arguments) {
        if (first) first(arguments...);
        next(arguments...);
    };
}

void edit_file(Hooks& hooks, const std::string& file, const std::function<void(std::string&)>& edit) {
    text_of(detail::shader_files(), file);
    chain(hooks.edit_shader, [file, edit](std::string_view name, std::string& text) {
        if (name == file) edit(text);
    });
}

bool is_identifier_character(char c) {
    return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0;
}

} // namespace

void edit_device(Hooks& hooks, std::function<void(detail::Device&)> edit) {
    chain(hooks.edit_device, std::move(edit));
}

void edit_tuning(Hooks& hooks, std::function<void(detail::Tuning&)> edit) {
    chain(hooks.edit_tuning,
          [edit = std::move(edit)](Path, detail::ElementFormat, detail::Tuning& tuning) { edit(tuning); });
}

void prepend(Hooks& hooks, const std::string& file, const std::string& glsl) {
    edit_file(hooks, file, [glsl](std::string& text) { text = glsl + "\n" + text; });
}

void append(Hooks& hooks, const std::string& file, const std::string& glsl) {
    edit_file(hooks, file, [glsl](std::string& text) { text += "\n" + glsl + "\n"; });
}

void replace(Hooks& hooks, const std::string& file, const std::string& from, const std::string& to) {
    edit_file(hooks, file, [=](std::string& text) {
        std::size_t at = text.find(from);
        if (at == std::string::npos) throw std::logic_error(file + " no longer holds \"" + from + "\"");
        for (; at != std::string::npos; at = text.find(from, at + to.size()))
            text.replace(at, from.size(), to);
    });
}

void redirect(Hooks& hooks, bool (*is_chosen)(std::string_view identifier)) {
    chain(hooks.edit_shader, [is_chosen](std::string_view, std::string& text) {
        std::string edited;
        for (auto begin = text.begin(); begin != text.end();) {
            const auto end =
                std::max(std::find_if_not(begin, text.end(), is_identifier_character), begin + 1);
            const std::string token(begin, end);
            edited += is_chosen(token) ? "emulated_" + token : token;
            begin = end;
        }
        text = std::move(edited);
    });
}

std::string substitute(std::string_view name) {
    return std::string(text_of(detail::emulation_files(), name));
}

std::string define(const char* name, std::uint32_t value) {
    return std::string("#define ") + name + " " + std::to_string(value) + "\n";
}

} // namespace glsort::emulation
