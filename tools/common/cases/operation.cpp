#include "common/cases/operation.hpp"

#include <set>

namespace glsort::support {
namespace {

template <class Desc>
auto set_scratch(Desc& desc, BufferRef scratch) -> decltype(void(desc.scratch)) {
    desc.scratch = scratch;
}

// Some descriptions have no scratch.
template <class... Ignored>
void set_scratch(const Ignored&...) {}

} // namespace

void Case::use_input(Words words) {
    count = words.size() / element_words();
    input = std::make_shared<const Words>(std::move(words));
}

std::uint32_t Case::element_words() const {
    return operation->element_words(*this);
}

std::uint32_t Case::value_words() const {
    return write_indices ? 1 : operation->value_words(*this);
}

Workload make_workload(const Case& c) {
    Workload work;
    work.spec = c;
    c.operation->add_arrays(work);
    if (c.cap) work.add_input(roles::count_buffer, {static_cast<std::uint32_t>(c.count)});
    return work;
}

Workload make_empty_workload(Case c) {
    c.count = 0;
    if (c.cap) c.cap = 0;
    c.input.reset();
    return make_workload(c);
}

Description make_description(const Workload& work, const RefOf& ref_of, BufferRef scratch) {
    const RefOf ref_or_none = [&](Role role) { return work.has(role) ? ref_of(role) : BufferRef{}; };
    Description description = work.spec.operation->describe(work, ref_or_none);
    const auto complete = [&](auto& desc) {
        desc.count = work.spec.capacity();
        desc.count_buffer = ref_or_none(roles::count_buffer);
        set_scratch(desc, scratch);
    };
    std::visit(complete, description.desc);
    return description;
}

std::vector<Case> catalogue(std::optional<Suites> suite) {
    std::vector<Case> cases;
    std::set<std::string> listed;
    for (const Operation* operation : operations::all()) {
        for (const auto& [options, suites] : operation->catalogue_rows()) {
            if (suite && (suites & *suite) == 0) continue;
            const Case c = case_from(options);
            if (listed.insert(to_options(c)).second) cases.push_back(c);
        }
    }
    return cases;
}

} // namespace glsort::support
