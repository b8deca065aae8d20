// One dispatch. Filling it in also declares its kernel, so each name is written once: here and in the shader.
#pragma once

#include "plan/kernel.hpp"
#include "plan/operands.hpp"

#include <bitset>

namespace glsort::detail {

struct Access {
    Range range;
    bool written = false;
};

inline Access reads(Range range) {
    return {range, false};
}
inline Access writes(Range range) {
    return {range, true};
}

struct Step {
    Step() = default;
    /// The stage is the name in timings and traces.
    Step(Name file, Shape shape, Name stage_name, int pass_number = -1);

    /// Gives the shader `#define NAME 1`.
    void define(Name name, std::uint32_t value) { kernel.defines.push_back({name, value, false}); }
    /// Gives it `#define NAME 1u`.
    void constant(Name name, std::uint32_t value) { kernel.defines.push_back({name, value, true}); }
    /// Gives it the uint `p_name`. This and the next two replace the value of a name that is set already.
    void set(Name name, std::uint64_t value);
    /// Gives it the word `NAME(index)`, for any index within the range.
    void bind(Name name, Access access) { set_array({name, ArrayName::Kind::block}, access); }
    /// The same for a part of the temporary storage.
    void bind_temp(Name name, Access access) { set_array({name, ArrayName::Kind::temp}, access); }
    /// Binds the next of the user's blocks.
    void bind_for_user(Name name, Range range) { set_array({name, ArrayName::Kind::user}, reads(range)); }

    [[nodiscard]] bool binds(Name name) const;

    Kernel kernel;
    /// These two are in the order of the kernel's names.
    std::array<std::uint32_t, decltype(Kernel::parameters)::capacity> parameters{};
    std::array<Access, decltype(Kernel::arrays)::capacity> accesses{};
    /// Those of Plan::rows that the shader sees as `UNIFORM_ROW(index)`.
    std::uint32_t first_row = 0;
    std::uint32_t row_count = 0;

    Name stage;
    /// -1 for a step that belongs to no single pass. One stage of one pass may take several steps.
    int pass = -1;
    /// The number of groups, or with `indirect` the most that the GPU will ask for.
    std::uint32_t groups = 0;
    Range indirect;

private:
    void set_array(ArrayName name, Access access);
    template <class List, class Item>
    std::size_t find_or_add(List& list, const Item& item, Name name);

    /// These are the hashes of the names so far. Most names are new, and this saves them a search in every
    /// sort.
    std::bitset<256> hashes_;
};

} // namespace glsort::detail
