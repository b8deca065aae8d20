// What a watched run leaves behind: the layer in the program writes it, and glsort-test reads it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace glsort::watch {

/// Names a folder, into which the layer writes two files.
inline constexpr const char* folder_variable = "GLSORT_WATCH_FOLDER";
/// One line of JSON for each device, dispatch and finding.
inline constexpr const char* journal_file = "journal";
/// `Control`, which all of the program's processes map.
inline constexpr const char* control_file = "control";
/// The names or digests of shaders to leave unchecked, one on each line.
inline constexpr const char* skip_variable = "GLSORT_WATCH_SKIP";
/// May name a folder for the GLSL of the twins.
inline constexpr const char* dump_variable = "GLSORT_WATCH_DUMP";

/// Digests end when the journal has this size, which bounds a recording.
inline constexpr std::uint64_t max_recorded_bytes = std::uint64_t{48} << 20;
inline constexpr std::uint64_t max_chunks = 64;

struct Settings {
    bool digests = false;
    std::uint64_t frames = UINT64_MAX;
    std::uint64_t dispatches_per_program = UINT64_MAX;
    /// Checking one dispatch may take this much memory.
    std::uint64_t memory_mib = 2048;
};

struct Control {
    Settings settings;
    std::uint64_t dispatches = 0;
    std::uint64_t frames = 0;
    std::uint64_t lost_lines = 0;
};

struct Device {
    std::string vendor;
    std::string renderer;
    std::string gl_version;
};

/// A place in the user's shader.
struct Quote {
    std::string program;
    /// Empty, or the source string or file within which `line` counts.
    std::string source;
    std::uint32_t line = 0;
    /// The line, or the part of a long one that lies round the column.
    std::string text;
    /// From 1, in bytes: within the line, and within `text`.
    std::uint32_t column = 0;
    std::uint32_t text_column = 0;

    /// Such as "line 42" or "line 42 of string 2".
    [[nodiscard]] std::string where() const {
        return "line " + std::to_string(line) + (source.empty() ? "" : " of " + source);
    }
};

/// A frame of the host's call stack. The layer knows its address, and glsort-test looks up the rest.
struct Caller {
    std::string module;
    std::uint64_t address = 0;
    std::string function{};
    std::string file{};
    std::uint32_t line = 0;
};

/// The layer makes one for each access or pair of accesses, and glsort-test joins those of one fault.
struct Finding {
    /// docs/tool/watch.md lists the kinds.
    std::string kind;
    /// Equal for findings about the same accesses.
    std::string place;
    std::uint64_t dispatch = 0;
    std::string program;
    std::string message;
    std::vector<Quote> lines{};
    bool within_subgroup = false;
    std::string barrier_bit{};
    std::string title{};
    bool is_warning = false;
    /// The fault's places other than the one or two that the message names.
    std::vector<Quote> more_lines{};
    /// The innermost caller comes first.
    std::vector<Caller> callers{};

    // These are in the journal only.
    /// Findings that share a link are one fault.
    std::vector<std::string> links{};
    /// The finding of a fault that reaches furthest speaks for it. It is 0 within a subgroup.
    std::uint32_t reach = 0;
    /// Stores collide at one site, as wrong offsets from a faulty dispatch before would make them.
    bool may_follow = false;
    /// The lines of a file of suppressions that together hide it.
    std::vector<std::string> suppressions{};
};

/// One digest for each chunk of a bound range. Both lists are empty if the dispatch touched nothing.
struct Digests {
    std::vector<std::uint64_t> whole;
    /// Of only the words that the dispatch read, or wrote.
    std::vector<std::uint64_t> touched;
};

struct BufferRecord {
    /// Such as "storage binding 2".
    std::string binding;
    std::string name;
    std::uint64_t bytes = 0;
    /// Where the block's last array begins, and the size of its elements.
    std::uint32_t first_element = 0;
    std::uint32_t element_bytes = 4;
    Digests read{};
    Digests written{};

    [[nodiscard]] std::uint64_t chunk_bytes() const {
        std::uint64_t chunk = 256;
        while (chunk * max_chunks < bytes)
            chunk *= 2;
        return chunk;
    }
    [[nodiscard]] std::uint64_t chunks() const { return (bytes + chunk_bytes() - 1) / chunk_bytes(); }
};

struct Dispatch {
    /// From 1.
    std::uint64_t number = 0;
    std::string program;
    /// The digest of the source, or 0.
    std::uint64_t shader = 0;
    std::array<std::uint32_t, 3> groups{};
    /// Why the shader was not checked, or empty.
    std::string unchecked;
    /// Whether the two fields below are filled.
    bool recorded = false;
    /// A digest of each value, by name. Drivers drop different unused ones.
    std::map<std::string, std::uint64_t> uniforms;
    std::vector<BufferRecord> buffers;
};

} // namespace glsort::watch
