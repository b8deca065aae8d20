// examples/faulty_sort: each fault is placed at its line, whether or not the keys come out right.
#include "tools/watch/watch_test.hpp"

namespace glsort::test {
namespace {

ToolRun with_fault(const std::string& fault) {
    return watch(faulty_sort("1000", fault));
}

TEST_CASE("The example without faults is clean") {
    const ToolRun run = watch(faulty_sort(GENERATE("1", "1000", "70001")));
    check_clean(run);
    CHECK_THAT(run.out, contains("24 of 24 dispatches checked"));
}

TEST_CASE("The example's races are placed") {
    check_faulty(with_fault("lockstep-64"), 1,
                 {"Race in shared memory, in dispatch 2", "scan, line 27 writes `sums[", "line 29 reads it",
                  "scan:27:13 | sums[own] = sum;",
                  "scan:29:43 | if (own % RUN >= step) sum += sums[own - step];"});
    check_faulty(with_fault("lockstep-4"), 1,
                 {"scan, line 27 writes `sums[", "line 29 reads it", "lies within one subgroup"});
    check_faulty(with_fault("no-barrier"), 1,
                 {"count, line 23 atomically updates `histogram[", "line 27 reads it"});
}

TEST_CASE("Keys that collide through a spoilt table are a warning while its fault stands") {
    const TemporaryFolder folder;
    const ToolRun run = with_fault("no-barrier");
    // A GPU may forgive the fault, and then nothing collides.
    CHECK(occurrences(run.out, "Race on a buffer") ==
          occurrences(run.out, "Warning: Race on a buffer, which may follow"));
    const std::string known = folder.write(
        "known", "race histogram: if (position < count) atomicAdd(histogram[key >> shift & 15u], 1u)\n"
                 "race histogram: if (own < 16u) table[own * gl_NumWorkGroups.x + gl_WorkGroupID.x] = "
                 "histogram[own]\n");
    CHECK_THAT(watch(faulty_sort("1000", "no-barrier"), {"--suppressions", known}).out,
               contains("1 suppressed") && !contains("Warning"));
}

TEST_CASE("The example's uncleared histogram is placed") {
    // The last tile has one key, so most of its counters are read without ever being counted into.
    check_faulty(watch(faulty_sort("257", "uncleared")), 1,
                 {"Read of unwritten shared memory, in dispatch 1",
                  "count, line 23 atomically updates `histogram[", "count:27:"});
}

TEST_CASE("The example's stray reads are placed") {
    check_faulty(
        with_fault("past-the-range"), 1,
        {"count, line 19 reads `keys[1000]` in invocation 232 of group 3", "which hold 1000 elements"});
    check_faulty(with_fault("past-the-array"), 1,
                 {"scan, line 40 reads `sums[319]`", "`sums` has 256 elements"});
}

TEST_CASE("The example's missing barriers are placed") {
    check_faulty(with_fault("no-memory-barrier"), 1,
                 {"dispatch 2 (scan, line 44) writes byte 0 of buffer `table` and dispatch 3 (scatter, line "
                  "27) reads it",
                  "it needs GL_SHADER_STORAGE_BARRIER_BIT"});
    check_faulty(with_fault("wrong-barrier-bit"), 1,
                 {"dispatch 24 (scatter, line 28)", "glGetNamedBufferSubData reads it",
                  "has the bit that it needs: GL_BUFFER_UPDATE_BARRIER_BIT"});
}

} // namespace
} // namespace glsort::test
