// Saved programs spare a later run its compiles, and a bad cache costs nothing but time.
#include "host.hpp"

namespace glsort::test {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Forward = RecordingLoader::Forward;

class CacheTest : public RecordedTest {
protected:
    Sorter sorter_from(Bytes cache) {
        Options options;
        options.program_cache = cache.data();
        options.program_cache_size = cache.size();
        Sorter sorter = recorded_sorter(options);
        // `create` has made its own copy.
        cache.assign(cache.size(), 0xEE);
        return sorter;
    }

    /// Sorts with a sorter made from `cache`, and returns that sorter's counts.
    Info run_with(const Bytes& cache) {
        gl.clear();
        Sorter sorter = sorter_from(cache);
        check_sorts(sorter, kinds::pairs);
        CHECK(needless_step_down(sorter) == std::string());
        saved = value_of(sorter.save_programs());
        return sorter.info();
    }

    /// Mesa offers program binaries only while its shader cache is on.
    static bool driver_has_binaries() {
        const bool has_binaries = get_integer(GL_NUM_PROGRAM_BINARY_FORMATS) > 0;
        if (!has_binaries) report_skip("the driver has no program binaries");
        return has_binaries;
    }

    Bytes saved;
};

} // namespace

TEST_CASE_METHOD(CacheTest, "saved programs load without a compile, and can be saved again") {
    const Info cold = run_with({});
    CHECK(cold.programs_compiled > 0);
    CHECK(cold.programs_from_cache == 0);

    // A run that uses none of the programs still passes them on.
    const Bytes passed_on = value_of(sorter_from(saved).save_programs());
    for (const Bytes& cache : {Bytes(saved), passed_on}) {
        const Info warm = run_with(cache);
        if (!driver_has_binaries()) continue;
        CHECK(warm.programs_compiled == 0);
        CHECK(warm.programs_from_cache == cold.programs_compiled);
        CHECK(gl.count("glCompileShader") == 0);
    }
}

TEST_CASE_METHOD(CacheTest, "a cached comparator serves only the same source") {
    Sorter first = sorter_from({});
    check_sorts(first, kinds::records);
    Sorter second = sorter_from(value_of(first.save_programs()));

    const Buffer records(Words{1, 3, 2});
    RecordSortDesc desc;
    desc.comparator = value_of(second.create_comparator(
        {"struct Record { uint number; }; bool less(Record a, Record b) { return a.number > b.number; }",
         4}));
    desc.records = records.ref();
    desc.count = 3;
    CHECK_OK(second.sort(desc));
    CHECK(records.download() == Words{3, 2, 1});

    const std::uint32_t compiled = second.info().programs_compiled;
    check_sorts(second, kinds::records);
    if (driver_has_binaries()) CHECK(second.info().programs_compiled == compiled);
}

TEST_CASE_METHOD(CacheTest, "whatever is damaged in a cache is compiled from source") {
    const Info cold = run_with({});
    const Bytes good = saved;
    REQUIRE(good.size() > 8);

    std::vector<Bytes> damaged{Bytes(good.size(), 0), Bytes(good.size(), 0xFF)};
    for (const std::size_t place : {std::size_t{1}, std::size_t{8}, good.size() / 2, good.size() - 1}) {
        damaged.emplace_back(good.data(), good.data() + place);
        damaged.push_back(good);
        damaged.back()[place] ^= 0x80U;
    }
    for (std::size_t i = 0; i < damaged.size(); ++i) {
        CAPTURE(i);
        const Info info = run_with(damaged[i]);
        CHECK(info.programs_compiled > 0);
        CHECK(info.programs_compiled + info.programs_from_cache == cold.programs_compiled);
    }
}

TEST_CASE_METHOD(CacheTest, "a cache from another driver never reaches this one") {
    const GLenum changed = GENERATE(GLenum{GL_VERSION}, GLenum{GL_RENDERER});
    const std::string other = reinterpret_cast<const char*>(glGetString(changed)) + std::string(" (updated)");
    gl.intercept("glGetString", [&](GlCall& call, const Forward& forward) {
        forward();
        if (call.args[0] == changed) call.result = reinterpret_cast<std::uintptr_t>(other.c_str());
    });
    run_with({});
    gl.stop_intercepting();

    CHECK(run_with(saved).programs_from_cache == 0);
    CHECK(gl.count("glProgramBinary") == 0);
}

TEST_CASE_METHOD(CacheTest, "a cache of other shader sources is not used") {
    detail::Hooks hooks;
    hooks.edit_shader = [](std::string_view, std::string& text) { text += "\n#define ANOTHER_RELEASE\n"; };
    Sorter other_release = make_sorter(Path::automatic, hooks);
    check_sorts(other_release, kinds::pairs);
    CHECK(run_with(value_of(other_release.save_programs())).programs_from_cache == 0);
}

TEST_CASE_METHOD(CacheTest, "another release's programs are neither used nor passed on") {
    run_with({});
    Bytes released{'g', 'l', 's', 'o', 'r', 't', 'P', '1'};
    released.insert(released.end(), std::find(saved.begin(), saved.end(), '\n') + 1, saved.end());
    CHECK(value_of(sorter_from(released).save_programs()) == value_of(sorter_from({}).save_programs()));
    CHECK(run_with(released).programs_from_cache == 0);
}

TEST_CASE_METHOD(CacheTest, "binaries that the driver refuses are compiled from source") {
    const Info cold = run_with({});
    // The program stays unlinked, as after a refusal.
    gl.intercept("glProgramBinary", [](GlCall&, const Forward&) {});
    const Info refused = run_with(saved);
    CHECK(refused.programs_from_cache == 0);
    CHECK(refused.programs_compiled == cold.programs_compiled);
    if (driver_has_binaries()) CHECK(gl.count("glProgramBinary") > 0);
}

} // namespace glsort::test
