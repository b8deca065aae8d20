// Runs a shader's twin just before the shader itself, on copies of the buffers that it writes.
#pragma once

#include "watch/analysis/log_checker.hpp"
#include "watch/layer/attachments.hpp"

namespace glsort::watch {

/// Asks the driver's preprocessor.
bool driver_defines(const std::string& macro);

/// Its program lives as long as the contexts that share it.
class Twin {
public:
    /// Throws Unchecked.
    explicit Twin(TwinShader shader);

    [[nodiscard]] const TwinShader& shader() const { return shader_; }

    /// Takes the uniforms of `program`, and leaves the context's state as it was. The result has a footprint
    /// for each of `binding_count`. Throws Unchecked.
    std::unique_ptr<LogChecker> run(GLuint program, const Attachments& attachments, std::size_t binding_count,
                                    const std::array<GLuint, 3>& groups, std::uint64_t memory_bytes);

private:
    void build(bool rolled_loops);
    void set_inputs(GLuint program, const Attachments& attachments) const;
    [[nodiscard]] GLint location(const char* uniform) const;
    /// False if the dispatch must run again, with what this attempt has learnt.
    bool run_batches(std::uint32_t groups, std::uint64_t most_log_bytes, LogChecker& checker);

    TwinShader shader_;
    GLuint program_ = 0;
    bool has_rolled_loops_ = false;
    std::uint64_t events_a_group_;
};

} // namespace glsort::watch
