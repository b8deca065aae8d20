#include "ops/gather.hpp"

#include "algorithms/moves.hpp"

namespace glsort::detail {
namespace {

struct FieldNames {
    const char* source;
    const char* target;
    const char* element_size;
};

#define GLSORT_FIELDS_OF(array)                                                                              \
    FieldNames {                                                                                             \
        array ".source", array ".target", array ".element_size"                                              \
    }
constexpr std::array<FieldNames, max_gather_arrays> field_names{
    GLSORT_FIELDS_OF("arrays[0]"), GLSORT_FIELDS_OF("arrays[1]"), GLSORT_FIELDS_OF("arrays[2]"),
    GLSORT_FIELDS_OF("arrays[3]"), GLSORT_FIELDS_OF("arrays[4]"), GLSORT_FIELDS_OF("arrays[5]"),
    GLSORT_FIELDS_OF("arrays[6]"), GLSORT_FIELDS_OF("arrays[7]")};

} // namespace

Result<Gather> describe(const GatherDesc& desc) {
    if (desc.array_count > max_gather_arrays) {
        return invalid("array_count is ", desc.array_count, ": use at most ", max_gather_arrays,
                       ", and another call for more");
    }
    if (desc.arrays == nullptr && desc.array_count != 0)
        return invalid("arrays is null, but array_count is ", desc.array_count, ": set both or neither");
    for (std::size_t i = 0; i < desc.array_count; ++i) {
        if (Status status = check_element_size(field_names[i].element_size, desc.arrays[i].element_size);
            !status)
            return status;
    }
    return complete(Gather(desc), desc, {});
}

Gather::Gather(const GatherDesc& desc) {
    indices = operands.add({"indices", desc.indices, Use::input, desc.count * word_bytes});
    for (std::size_t i = 0; i < desc.array_count; ++i) {
        const GatherArray& array = desc.arrays[i];
        arrays.push_back({operands.add({field_names[i].source, array.source, Use::open_input}),
                          operands.add({field_names[i].target, array.target, Use::output,
                                        desc.count * array.element_size}),
                          narrow(array.element_size / word_bytes)});
    }
}

std::uint64_t Gather::binding_limit(const Device& device) const {
    std::uint64_t most = room_for(device, indices);
    for (const Array& array : arrays)
        most = std::min(most, room_for(device, array.target, array.element_words));
    return most;
}

// No barrier stands between the arrays, so their dispatches overlap.
void Gather::add_steps(Builder& builder) const {
    int number = 0;
    for (const Array& array : arrays) {
        add_move(builder,
                 {operands.whole(array.source), operands.whole(array.target), array.element_words,
                  operands.whole(indices), true},
                 "gather", number++);
    }
}

} // namespace glsort::detail
