// A sorter's comparators and key functions, by number.
#pragma once

#include "gl/programs.hpp"
#include "glsl/source.hpp"
#include "self_check/user_code.hpp"

namespace glsort::detail {

/// The kernels that are linked to check such GLSL, and to learn what it reads.
Kernel comparator_probe(std::uint64_t id);
Kernel key_function_probe(std::uint64_t id);

class UserCode {
public:
    struct Entry {
        UserFacts facts;
        UserSource source;
    };

    explicit UserCode(const Device& device) : device_(device) {}

    /// Checks the GLSL, learns its layout from the driver, and returns its number.
    Result<std::uint64_t> add(const gl::Functions& gl, gl::Programs& programs, const ComparatorDesc& desc);
    Result<std::uint64_t> add(const gl::Functions& gl, gl::Programs& programs, const KeyFunctionDesc& desc);
    void remove(gl::Programs& programs, std::uint64_t id);
    /// Returns null if there is none.
    [[nodiscard]] const Entry* find(std::uint64_t id) const;
    /// It also knows the self-check's GLSL.
    [[nodiscard]] std::optional<UserSource> source_of(std::uint64_t id) const;

private:
    /// `reflect(program, entry)` completes the entry. `declarations` is what the source must have.
    template <class Reflect>
    Result<std::uint64_t> add(gl::Programs& programs, UserSource source, const std::string& declarations,
                              Kernel (*probe_of)(std::uint64_t), Reflect reflect);

    const Device& device_;
    std::vector<Entry> entries_;
    std::uint64_t last_id_ = last_trial_code;
};

} // namespace glsort::detail
