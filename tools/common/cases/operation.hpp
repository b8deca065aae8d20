// What the tools and the tests know of one operation of the library. A new one is a file in operations/, and
// its name in case.hpp.
#pragma once

#include "common/cases/options.hpp"
#include "common/cases/reference.hpp"
#include "common/cases/workload.hpp"

#include <inspect/descriptions.hpp>

namespace glsort::support {

using detail::AnyDesc;

struct Description {
    AnyDesc desc;
    /// It keeps alive what `desc` points to, apart from the workload.
    std::shared_ptr<const void> storage{};
};

/// Gives the buffer of each of a workload's arrays, and an absent one for any other role.
using RefOf = std::function<BufferRef(Role)>;

struct Footprint {
    /// The bytes of the case's arrays on the GPU.
    std::uint64_t array_bytes = 0;
    /// docs/library.md bounds scratch by 1.15 times the first of these for each element, plus the second.
    std::uint64_t element_bytes = 0;
    std::uint64_t stand_in_bytes = 0;
    /// Every OpenGL 4.5 device takes so many elements, given the memory.
    std::uint64_t safe_count = any_count;

    /// For arrays that may be larger than a binding.
    static constexpr std::uint64_t any_count = UINT64_MAX;
    /// For an array of such elements that must fit the least binding of 2^27 bytes.
    static std::uint64_t in_one_binding(std::uint64_t bytes) { return ((1U << 27) - 1) / bytes; }
};

/// What an operation gives to the algorithm that sorts for it. The models of that algorithm start from this.
struct SortInput {
    /// This case gives the key type, the order and the bit range.
    Case rule;
    /// The live elements that culling keeps.
    Words keys;
    /// Empty for keys alone.
    Words values;
    /// Where each element stood before culling.
    Words positions;
    /// The values are positions, which the GPU writes only when it first moves the keys.
    bool generates_values = false;
    std::optional<std::vector<Span>> segments;
    /// The first pass reads the elements from where no pass writes.
    bool keeps_source = false;
};

/// `sweep --features` and the planner's tests take every row of the catalogue. The slower suites take those
/// that name them, and every operation has a row for each.
enum Suites : unsigned {
    in_guest = 1,     ///< The promises to the host: frames, bindings, refusals and barriers.
    in_emulation = 2, ///< Permuted invocations and checked bounds.
    in_compilers = 4, ///< Other GPUs' compilers. These rows must reach every kernel.
};

struct CatalogueRow {
    /// The options as glsort-test takes them.
    std::string options;
    unsigned suites = 0;
};

/// The kinds of sort and of the other calls, without a count. With a suite, only its rows.
std::vector<Case> catalogue(std::optional<Suites> suite = std::nullopt);

class Operation {
public:
    /// "--" and the name select the operation. The title heads its options in the help.
    const char* name;
    const char* title;

    /// They are printed in this order, which stored traces depend on: add a new one at the end.
    [[nodiscard]] virtual OptionRows options() const = 0;
    /// These say more about the input, and follow --dist.
    [[nodiscard]] virtual OptionRows input_options() const { return {}; }
    [[nodiscard]] virtual std::vector<CatalogueRow> catalogue_rows() const = 0;

    /// Generates the input of `work.spec`, and works out the right result.
    virtual void add_arrays(Workload& work) const = 0;
    /// It leaves the count, the count buffer, the scratch and any handle of GLSL to the caller.
    [[nodiscard]] virtual Description describe(const Workload& work, const RefOf& ref_of) const = 0;
    [[nodiscard]] virtual Footprint footprint(const Case& c) const = 0;
    /// Nothing for an operation that sorts no keys.
    [[nodiscard]] virtual std::optional<SortInput> sort_input(const Workload& /*work*/) const { return {}; }

    /// Case's functions of the same names ask these.
    [[nodiscard]] virtual std::uint32_t element_words(const Case& c) const { return key_words(c.key_type); }
    [[nodiscard]] virtual std::uint32_t value_words(const Case& /*c*/) const { return 0; }

protected:
    constexpr Operation(const char* option_name, const char* heading) : name(option_name), title(heading) {}
    ~Operation() = default;
};

inline Footprint footprint_of(const Case& c) {
    return c.operation->footprint(c);
}

/// The operation's description with the case's count and count buffer. `scratch` is set where there is one.
Description make_description(const Workload& work, const RefOf& ref_of, BufferRef scratch = {});

} // namespace glsort::support
