// What a C program cannot see of the C API: that it agrees with the C++ one, and how it will grow.
#include "api/c_convert.hpp"
#include "api/c_structs.hpp"
#include "support/catch.hpp"
#include "support/failing_new.hpp"

using namespace glsort;
using namespace glsort::detail;

TEST_CASE("each C status has the number of the C++ one") {
    const std::vector<std::pair<glsort_status, std::string>> names{
        {GLSORT_OK, "ok"},
        {GLSORT_INVALID_ARGUMENT, "invalid_argument"},
        {GLSORT_INVALID_BUFFER, "invalid_buffer"},
        {GLSORT_BUFFER_TOO_SMALL, "buffer_too_small"},
        {GLSORT_OVERLAPPING_RANGES, "overlapping_ranges"},
        {GLSORT_TOO_LARGE, "too_large"},
        {GLSORT_UNSUPPORTED, "unsupported"},
        {GLSORT_NO_CONTEXT, "no_context"},
        {GLSORT_CONTEXT_LOST, "context_lost"},
        {GLSORT_INVALID_GL_STATE, "invalid_gl_state"},
        {GLSORT_OUT_OF_MEMORY, "out_of_memory"},
        {GLSORT_COMPILE_FAILED, "compile_failed"},
        {GLSORT_SELF_CHECK_FAILED, "self_check_failed"},
        {GLSORT_INVALID_SORTER, "invalid_sorter"},
        {GLSORT_INVALID_SORTER + 1, "unknown"}};
    for (const auto& [status, name] : names)
        CHECK(glsort_status_name(status) == name);
}

TEST_CASE("each flag of the options has the C++ default, and crosses alone") {
    const auto flags = [](const Options& o) {
        return std::vector{o.restore_bindings, o.barrier_before, o.barrier_after, o.debug_groups,
                           o.record_timings};
    };
    const std::array fields{&glsort_options::restore_bindings, &glsort_options::barrier_before,
                            &glsort_options::barrier_after, &glsort_options::debug_groups,
                            &glsort_options::record_timings};
    for (std::size_t i = 0; i < fields.size(); ++i) {
        glsort_options options = GLSORT_OPTIONS_INIT;
        options.*fields[i] ^= 1;
        std::vector<bool> expected = flags(Options{});
        expected[i].flip();
        CHECK(flags(to_cpp(options)) == expected);
    }
}

TEST_CASE("a struct of an older release meets a library in which it has grown") {
    struct Grown {
        std::uint32_t struct_size;
        std::uint32_t first;
        std::uint32_t added;
    };
    const StructFormat<Grown> format{"grown", "GROWN_INIT", offsetof(Grown, added), {sizeof(Grown), 1, 0}};
    // `added` stands for whatever follows the older, shorter struct in the caller's memory.
    Grown older{offsetof(Grown, added), 5, 99};

    const Result<Grown> read = read_struct(&older, format);
    REQUIRE(read.ok());
    CHECK(read->first == 5);
    CHECK(read->added == 0);

    write_struct(Grown{sizeof(Grown), 6, 7}, &older, older.struct_size);
    CHECK(older.struct_size == offsetof(Grown, added));
    CHECK(older.first == 6);
    CHECK(older.added == 99);
}

TEST_CASE("a failed allocation comes back as a status") {
    // Refusing the zeroed struct allocates its message. The good one allocates the handle.
    const glsort_options options = GENERATE(glsort_options{}, glsort_options GLSORT_OPTIONS_INIT);
    glsort_sorter* sorter = nullptr;
    std::array<char, 64> message{};
    test::allocation_fails = [] { return true; };
    const glsort_status status = glsort_create(nullptr, &options, &sorter, message.data(), message.size());
    test::allocation_fails = nullptr;
    CHECK(status == GLSORT_OUT_OF_MEMORY);
    CHECK(std::string(message.data()) == "out of memory");
}
