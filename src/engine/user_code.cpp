#include "engine/user_code.hpp"

#include "base/clock.hpp"
#include "gl/reflection.hpp"
#include "glsl/user_text.hpp"
#include "ops/operation.hpp"

#include <algorithm>

namespace glsort::detail {

Kernel comparator_probe(std::uint64_t id) {
    Kernel probe;
    probe.file = "merge_sort/layout_probe.comp";
    probe.user_code = id;
    return probe;
}

Kernel key_function_probe(std::uint64_t id) {
    Kernel probe = comparator_probe(id);
    probe.file = "ops/computed/probe.comp";
    return probe;
}

template <class Reflect>
Result<std::uint64_t> UserCode::add(gl::Programs& programs, UserSource source,
                                    const std::string& declarations, Kernel (*probe_of)(std::uint64_t),
                                    Reflect reflect) {
    if (source.text.empty() || source.text.find('\0') != std::string::npos)
        return invalid("source is empty or holds a NUL: give GLSL that declares ", declarations);
    if (has_version_line(source.text))
        return invalid("source has a #version line: leave it out, since the library writes its own");
    // A later sorter may have the address of this one, but not its numbers.
    const std::uint64_t id = last_id_ = std::max(last_id_ + 1, clock_ticks());
    const Kernel probe = probe_of(id);
    entries_.push_back({{id}, std::move(source)});

    const Status built = programs.build({probe});
    const Status status = built ? reflect(programs.find(probe), entries_.back()) : built;
    Entry& entry = entries_.back();
    entry.facts.id = id;
    entry.facts.may_reach_loop_cap = entry.source.checks_loop_cap =
        quirks_of(device_).caps_loops && has_loop(entry.source.text);
    if (status) return id;
    remove(programs, id);
    if (built || !names_library_line(built.message())) return status;
    return failure(built.code(), built.message(), "\nAn error at line ", first_library_line,
                   " or later means that the source does not declare ", declarations,
                   ", or leaves a bracket open.");
}

Result<std::uint64_t> UserCode::add(const gl::Functions& gl, gl::Programs& programs,
                                    const ComparatorDesc& desc) {
    if (Status status = check_element_size("record_size", desc.record_size); !status) return status;
    const auto reflect = [&](gl::Uint program, Entry& entry) {
        const Result<gl::Reflection> found = gl::reflect_comparator(gl, program, desc.record_size);
        if (found) entry = {found->facts, comparator_source(desc.source, found->decoder)};
        return found.status();
    };
    return add(programs, comparator_source(desc.source, ""),
               "`struct Record` and `bool less(Record a, Record b)`", comparator_probe, reflect);
}

Result<std::uint64_t> UserCode::add(const gl::Functions& gl, gl::Programs& programs,
                                    const KeyFunctionDesc& desc) {
    if (Status status = check_enum("key_type", desc.key_type, last_key_type); !status) return status;
    const char* type = traits_of(desc.key_type).glsl_type;
    if (type == nullptr)
        return invalid("key_type has 8 or 16 bits, which no key function makes: use 32 or 64");
    const auto reflect = [&](gl::Uint program, Entry& entry) {
        const Result<UserFacts> found = gl::reflect_key_function(gl, program);
        if (found) entry.facts = *found;
        entry.facts.key_type = desc.key_type;
        return found.status();
    };
    return add(programs, key_function_source(desc.source, type),
               concat("`bool key(uint element, out ", type, " k)`"), key_function_probe, reflect);
}

void UserCode::remove(gl::Programs& programs, std::uint64_t id) {
    programs.forget_user_code(id);
    const auto matches = [id](const Entry& entry) { return entry.facts.id == id; };
    entries_.erase(std::remove_if(entries_.begin(), entries_.end(), matches), entries_.end());
}

std::optional<UserSource> UserCode::source_of(std::uint64_t id) const {
    if (id != 0 && id <= last_trial_comparator) return trial_comparator(static_cast<std::uint32_t>(id));
    if (id != 0 && id <= last_trial_code) return trial_key_function(narrow(id - last_trial_comparator));
    if (const Entry* entry = find(id)) return entry->source;
    return std::nullopt;
}

const UserCode::Entry* UserCode::find(std::uint64_t id) const {
    const auto entry = std::find_if(entries_.begin(), entries_.end(),
                                    [id](const Entry& each) { return each.facts.id == id; });
    return entry != entries_.end() ? &*entry : nullptr;
}

} // namespace glsort::detail
