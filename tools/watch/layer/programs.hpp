// The source and the twin of each compute program of one share group.
#pragma once

#include "watch/layer/journal.hpp"
#include "watch/layer/twin.hpp"

namespace glsort::watch {

class Programs {
public:
    struct Program {
        std::shared_ptr<const Source> source;
        std::string shader_label;
        /// Why it cannot be checked, once that is known.
        std::string unchecked;
        Twin* twin = nullptr;
        std::uint64_t dispatches = 0;
    };

    void set_shader_source(GLuint shader, std::vector<std::string> strings);
    /// After a link, while the shaders are attached.
    void linked(GLuint program);
    void set_program_source(GLuint program, const std::vector<std::string>& strings);
    void loaded_binary(GLuint program);

    Program& find(GLuint program);
    /// Made at the first dispatch. Throws Unchecked.
    Twin& twin_of(GLuint program, const Journal& journal);

private:
    Twin& make_twin(GLuint program, const Source& source, const Journal& journal);

    /// A deleted object's entry stays until its name is used again.
    std::map<GLuint, std::vector<std::string>> shaders_;
    std::map<GLuint, Program> programs_;
    /// By the digest of the source.
    std::map<std::uint64_t, Twin> twins_;
    std::map<std::string, bool> macros_;
};

} // namespace glsort::watch
