// A CPU driver finishes each dispatch before the next, so a missing glMemoryBarrier changes no result there.
// This finds one in the recorded GL calls. It takes nothing from the plan: it sees which bytes each dispatch
// changed, and which ranges were bound.
#include "support/catch.hpp"

#include "common/cases/runner.hpp"
#include "common/gl/context.hpp"
#include "inspect/hooks.hpp"
#include "support/recording_loader.hpp"

#include <algorithm>

using namespace glsort;
using namespace glsort::test;

namespace {

struct Bytes {
    GLuint buffer = 0;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
};
using Ranges = std::vector<Bytes>;

bool overlap(const Ranges& these, const Ranges& those) {
    return std::any_of(these.begin(), these.end(), [&](const Bytes& a) {
        return std::any_of(those.begin(), those.end(), [&](const Bytes& b) {
            return a.buffer == b.buffer && std::max(a.begin, b.begin) < std::min(a.end, b.end);
        });
    });
}

struct Dispatch {
    /// The bits of all barriers since the dispatch before.
    std::uint64_t barrier_bits = 0;
    Ranges bound;
    Ranges changed;
    Ranges command;
};

/// Empty if every dispatch is ordered after those that it depends on.
std::string first_hazard(const std::vector<Dispatch>& dispatches) {
    for (std::size_t later = 0; later < dispatches.size(); ++later) {
        const Dispatch& b = dispatches[later];
        std::uint64_t bits = b.barrier_bits;
        for (std::size_t earlier = later; earlier-- > 0; bits |= dispatches[earlier].barrier_bits) {
            const Dispatch& a = dispatches[earlier];
            const std::string place = " barrier before dispatch " + std::to_string(later);
            if ((bits & GL_SHADER_STORAGE_BARRIER_BIT) == 0 &&
                (overlap(a.changed, b.bound) || overlap(a.bound, b.changed)))
                return "no storage" + place;
            if ((bits & GL_COMMAND_BARRIER_BIT) == 0 && overlap(a.changed, b.command))
                return "no command" + place;
        }
    }
    return "";
}

std::vector<char> contents(const Bytes& range) {
    std::vector<char> bytes(range.end - range.begin);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(range.buffer, static_cast<GLintptr>(range.begin),
                            static_cast<GLsizeiptr>(bytes.size()), bytes.data());
    return bytes;
}

/// Gives the ranges that are bound to the current program's blocks.
Ranges bound_ranges() {
    GLint program = 0;
    GLint blocks = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glGetProgramInterfaceiv(static_cast<GLuint>(program), GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES,
                            &blocks);
    Ranges ranges;
    for (GLuint block = 0; block < static_cast<GLuint>(blocks); ++block) {
        const GLenum property = GL_BUFFER_BINDING;
        GLint index = 0;
        glGetProgramResourceiv(static_cast<GLuint>(program), GL_SHADER_STORAGE_BLOCK, block, 1, &property, 1,
                               nullptr, &index);
        const auto get = [index](GLenum name) {
            GLint64 value = 0;
            glGetInteger64i_v(name, static_cast<GLuint>(index), &value);
            return static_cast<std::uint64_t>(value);
        };
        const auto buffer = static_cast<GLuint>(get(GL_SHADER_STORAGE_BUFFER_BINDING));
        const std::uint64_t start = get(GL_SHADER_STORAGE_BUFFER_START);
        if (buffer != 0) ranges.push_back({buffer, start, start + get(GL_SHADER_STORAGE_BUFFER_SIZE)});
    }
    return ranges;
}

Dispatch watch(const GlCall& call, const RecordingLoader::Forward& forward) {
    Dispatch dispatch;
    dispatch.bound = bound_ranges();
    if (call.name == "glDispatchComputeIndirect") {
        GLint buffer = 0;
        glGetIntegerv(GL_DISPATCH_INDIRECT_BUFFER_BINDING, &buffer);
        dispatch.command = {{static_cast<GLuint>(buffer), call.args[0], call.args[0] + 12}};
    }
    std::vector<std::vector<char>> before;
    std::transform(dispatch.bound.begin(), dispatch.bound.end(), std::back_inserter(before), contents);
    forward();
    for (std::size_t i = 0; i < before.size(); ++i) {
        const Bytes& range = dispatch.bound[i];
        const std::vector<char> after = contents(range);
        if (after == before[i]) continue;
        const auto head = std::mismatch(after.begin(), after.end(), before[i].begin()).first - after.begin();
        const auto tail =
            std::mismatch(after.rbegin(), after.rend(), before[i].rbegin()).first - after.rbegin();
        dispatch.changed.push_back({range.buffer, range.begin + static_cast<std::uint64_t>(head),
                                    range.end - static_cast<std::uint64_t>(tail)});
    }
    return dispatch;
}

class RecordedSorter {
public:
    RecordedSorter(Path path, const detail::Hooks& hooks) {
        Options options;
        options.path = path;
        Result<Sorter> sorter = detail::create_sorter(gl_.loader(), options, hooks);
        REQUIRE(sorter.message() == "");
        sorter_.emplace(std::move(*sorter));
    }

    /// The dispatches of two sorts back to back.
    std::vector<Dispatch> dispatches_of(const support::Case& c) {
        const support::Workload work = make_workload(c);
        support::CaseRunner runner(*sorter_);
        REQUIRE(runner.load(work).ok());
        std::vector<Dispatch> dispatches;
        std::uint64_t bits = 0;
        gl_.intercept("glMemoryBarrier", [&](const GlCall& call, const RecordingLoader::Forward& forward) {
            bits |= call.args[0];
            forward();
        });
        for (const char* name : {"glDispatchCompute", "glDispatchComputeIndirect"}) {
            gl_.intercept(name, [&](const GlCall& call, const RecordingLoader::Forward& forward) {
                dispatches.push_back(watch(call, forward));
                dispatches.back().barrier_bits = std::exchange(bits, 0);
            });
        }
        runner.upload();
        const bool sorted = runner.sort().ok() && !runner.check() && runner.sort().ok();
        gl_.stop_intercepting();
        REQUIRE(sorted);
        return dispatches;
    }

private:
    support::Context context_;
    RecordingLoader gl_{context_.loader()};
    std::optional<Sorter> sorter_;
};

detail::Hooks with_only_radix_passes() {
    detail::Hooks hooks;
    hooks.single_dispatch = false;
    return hooks;
}

support::Case pairs() {
    return support::case_from("--values 4 --bits 0:31", 20000);
}

} // namespace

TEST_CASE("the recorded calls have a barrier wherever a dispatch depends on another", "[trace]") {
    using support::case_from;
    std::vector<support::Case> cases{pairs(), case_from("--values 4 --bits 0:24 --gpu-count", 20000),
                                     with_count(pairs(), 150000), case_from("--values 4", 300000)};
    for (const char* options :
         {"--values 16 --bits 0:31 --segments mixed", "--values 4 --bits 0:31 --segments 8",
          "--key u16 --values 4", "--records particle", "--depth --cull sides",
          "--function stored --limit 5000"})
        cases.push_back(case_from(options, 20000));
    for (const support::Case& c : catalogue(support::in_guest))
        cases.push_back(with_count(c, 20000));
    const auto check_first = [&](std::size_t case_count, Path path, const detail::Hooks& hooks) {
        RecordedSorter sorter(path, hooks);
        for (std::size_t i = 0; i < case_count; ++i) {
            CAPTURE(to_string(path), hooks.single_dispatch, describe(cases[i]));
            const std::vector<Dispatch> dispatches = sorter.dispatches_of(cases[i]);
            CHECK(dispatches.size() >= 2);
            CHECK(first_hazard(dispatches) == "");
        }
    };
    check_first(cases.size(), Path::onesweep, {});
    // The paths differ only in their radix passes.
    for (const Path path : {Path::portable, Path::subgroup, Path::onesweep})
        check_first(3, path, with_only_radix_passes());
}

TEST_CASE("any one dropped barrier is found, at its dispatch", "[trace]") {
    RecordedSorter sorter(Path::portable, with_only_radix_passes());
    const std::vector<Dispatch> dispatches = sorter.dispatches_of(pairs());
    REQUIRE(dispatches.size() >= 24);
    for (std::size_t i = 1; i < dispatches.size() / 2; ++i) {
        std::vector<Dispatch> faulty = dispatches;
        faulty[i].barrier_bits &= ~std::uint64_t{GL_SHADER_STORAGE_BARRIER_BIT};
        CHECK(first_hazard(faulty) == "no storage barrier before dispatch " + std::to_string(i));
    }

    support::Case counted = pairs();
    counted.cap = 30000;
    std::vector<Dispatch> faulty = sorter.dispatches_of(counted);
    faulty.at(1).barrier_bits &= ~std::uint64_t{GL_COMMAND_BARRIER_BIT};
    CHECK(first_hazard(faulty) == "no command barrier before dispatch 1");
}
