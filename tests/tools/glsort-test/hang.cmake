# cmake -DTOOL=glsort-test -DFOLDER=DIR -P hang.cmake
# A sort that never returns must end the process with 1, and every report must name the case.
file(REMOVE_RECURSE ${FOLDER})
file(MAKE_DIRECTORY ${FOLDER})
execute_process(
    COMMAND ${TOOL} record -o hang.trace --sizes 0,777,888 --path portable --inject hang:1 --timeout 5
            --json hang.json --junit hang.xml --html hang.html
    WORKING_DIRECTORY ${FOLDER} TIMEOUT 120 RESULT_VARIABLE status OUTPUT_FILE ${FOLDER}/hang.txt)
if(NOT status EQUAL 1)
    message(FATAL_ERROR "glsort-test ended with ${status}, not 1")
endif()
foreach(report hang.txt hang.trace hang.json hang.xml hang.html)
    file(READ ${FOLDER}/${report} text)
    if(NOT text MATCHES "777.*hung: the sort gave no answer in 5 s")
        message(FATAL_ERROR "${report} does not name the case that hung:\n${text}")
    endif()
endforeach()
