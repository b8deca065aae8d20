glsort_add_test_executable(glsort_emulation_tests
    SOURCES atomics.cpp bounds.cpp sample_sort.cpp chained_scan.cpp counting.cpp emulation_test.cpp
        loading_onesweep.cpp order.cpp reduce.cpp substitutes.cpp widths.cpp
    LIBRARIES glsort_test_support glsort_emulation)

# tests/drivers/matrix.sh runs the tests tagged [matrix] or [simulated].
# With several threads, workgroups overtake each other.
if(UNIX)
    glsort_add_test(emulation glsort_emulation_tests "~[matrix]~[simulated]")
    set_property(TEST emulation APPEND PROPERTY ENVIRONMENT GLSORT_EXPECT_RENDERER=llvmpipe LP_NUM_THREADS=8)
else()
    glsort_skip_test(emulation llvmpipe)
endif()
