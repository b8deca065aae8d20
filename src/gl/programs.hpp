// A sorter's programs: built once each, from a saved binary or from source.
#pragma once

#include "base/log.hpp"
#include "gl/binary_store.hpp"
#include "gl/objects.hpp"
#include "plan/kernel.hpp"

#include <functional>

namespace glsort::detail::gl {

class Programs {
public:
    using SourceOf = std::function<std::string(const Kernel&)>;

    /// Counts what it builds in `info`, whose driver strings are set.
    Programs(const Context& gl, const Options& options, Info& info, SourceOf source_of);

    /// Returns 0 if the kernel has not been built.
    [[nodiscard]] Uint find(const Kernel& kernel) const;
    /// Builds those that are missing.
    Status build(const std::vector<Kernel>& kernels);
    void forget_user_code(std::uint64_t id);
    /// It also keeps the saved binaries that this run has had no use for yet.
    [[nodiscard]] std::vector<std::uint8_t> save() const;

private:
    struct Entry {
        Kernel kernel;
        std::uint64_t key = 0;
        Program program;
        /// A program that came from a binary has no shader.
        ShaderObject shader;
    };

    Entry start(const Kernel& kernel);
    Status finish(Entry entry);
    bool load_binary(const Entry& entry);
    [[nodiscard]] std::string log_of(const Entry& entry) const;

    const Context& gl_;
    Info& info_;
    Log log_;
    SourceOf source_of_;
    std::vector<Entry> entries_;
    std::vector<ProgramBinary> saved_;
};

} // namespace glsort::detail::gl
