# Run as a script: writes OUTPUT, the source of a function that gives the text of each trace under TRACE_DIR.
# Each is cut into pieces, because MSVC limits the length of a string literal.
file(GLOB traces "${TRACE_DIR}/*.trace")
set(piece_length 16000)

file(WRITE "${OUTPUT}" "#include \"qualify/stored_traces.hpp\"

std::vector<std::string> glsort::tool::stored_trace_files() {
    std::vector<std::string> files;
")
foreach(trace IN LISTS traces)
    file(READ "${trace}" text)
    string(LENGTH "${text}" length)
    file(APPEND "${OUTPUT}" "    files.emplace_back();\n")
    foreach(start RANGE 0 ${length} ${piece_length})
        string(SUBSTRING "${text}" ${start} ${piece_length} piece)
        file(APPEND "${OUTPUT}" "    files.back() += R\"trace(${piece})trace\";\n")
    endforeach()
endforeach()
file(APPEND "${OUTPUT}" "    return files;\n}\n")
