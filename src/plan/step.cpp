#include "plan/step.hpp"

#include "base/arithmetic.hpp"

#include <string_view>

namespace glsort::detail {
namespace {

std::uint8_t hash_of(Name name) {
    const std::string_view text = name.c_str();
    return static_cast<std::uint8_t>(text.front() * 5 + text.back() * 11 +
                                     static_cast<int>(text.size()) * 37);
}

} // namespace

template <class List, class Item>
std::size_t Step::find_or_add(List& list, const Item& item, Name name) {
    const std::uint8_t hash = hash_of(name);
    const Item* found = hashes_[hash] ? std::find(list.begin(), list.end(), item) : list.end();
    const auto index = static_cast<std::size_t>(found - list.begin());
    if (index == list.size()) list.push_back(item);
    hashes_[hash] = true;
    return std::min(index, List::capacity - 1);
}

Step::Step(Name file, Shape shape, Name stage_name, int pass_number) : stage(stage_name), pass(pass_number) {
    kernel.file = file;
    kernel.shape = shape;
    // See shaders/include/group.glsl.
    set("first_group", 0);
    set("zero", 0);
}

void Step::set(Name name, std::uint64_t value) {
    parameters[find_or_add(kernel.parameters, name, name)] = narrow(value);
}

void Step::set_array(ArrayName name, Access access) {
    accesses[find_or_add(kernel.arrays, name, name.name)] = access;
}

bool Step::binds(Name name) const {
    return std::any_of(kernel.arrays.begin(), kernel.arrays.end(),
                       [name](const ArrayName& array) { return array.name == name; });
}

} // namespace glsort::detail
