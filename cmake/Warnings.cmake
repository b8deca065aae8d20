function(glsort_enable_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 $<$<BOOL:${GLSORT_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion $<$<BOOL:${GLSORT_WERROR}>:-Werror>)
    endif()
endfunction()
