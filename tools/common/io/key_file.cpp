#include "common/io/key_file.hpp"

#include "common/io/files.hpp"
#include "common/io/input_error.hpp"
#include "common/io/text.hpp"

#include "common/io/ply.hpp"

#include <filesystem>

namespace glsort::tool {
namespace {

std::optional<KeyType> type_from_extension(const std::string& extension) {
    for (const KeyType type : support::all_key_types()) {
        if (extension == "." + support::name_of(type)) return type;
    }
    return std::nullopt;
}

std::string extension_of(const std::string& path) {
    return lower_case(std::filesystem::path(path).extension().string());
}

std::string format_of_keys(std::string_view bytes, const std::string& extension) {
    if (extension == ".npy" || starts_with(bytes, npy_magic)) return "npy";
    if (extension == ".txt" || extension == ".csv" || extension == ".tsv") return "text";
    for (const char* archive : {".npz", ".xlsx", ".xls", ".ods", ".gz", ".zip"}) {
        if (extension == archive)
            throw InputError("is an archive or a workbook. Save the keys as .npy, .csv or .txt.");
    }
    if (extension == ".bin" || extension == ".raw" || type_from_extension(extension)) return "raw";
    // Any bytes sort as raw keys and pass, which would prove nothing about the user's numbers.
    throw InputError("has no extension that tells its format. Add --format text, or --format raw for a file "
                     "that holds nothing but little-endian keys.");
}

// Nothing is rounded or cut off, since the sort would then prove nothing about the user's numbers.
KeyFile narrowed(KeyFile file, KeyType type) {
    for (std::size_t i = 0; type != file.type && i < file.words.size(); ++i) {
        const std::uint32_t key = support::narrow_key(type, file.words[i]);
        if (support::widen_key(type, key) != file.words[i]) {
            throw InputError("key " + std::to_string(i) + " is " +
                             support::format_key(file.type, file.words[i]) + ", which no " +
                             support::name_of(type) + " holds exactly. Choose another type with --key.");
        }
        file.words[i] = key;
    }
    file.type = type;
    return file;
}

support::Words read_ply_positions(const std::string& path) {
    support::Words words;
    try {
        for (const ply::Position& position : ply::read(path).positions) {
            for (const double coordinate : position)
                words.push_back(support::bit_cast<std::uint32_t>(ply::to_float(coordinate)));
        }
    } catch (const std::bad_alloc&) {
        throw InputError(path + ": does not fit in memory");
    }
    if (words.empty()) throw InputError(path + ": holds no vertices");
    return words;
}

support::Words parse_raw_positions(std::string_view bytes) {
    if (bytes.empty() || bytes.size() % 12 != 0)
        throw InputError("has " + std::to_string(bytes.size()) + " bytes, and raw positions take 12 each");
    return parse_raw_keys(bytes, KeyType::f32).words;
}

} // namespace

KeyFile parse_raw_keys(std::string_view bytes, KeyType type) {
    const std::size_t key_bytes = support::key_bits(type) / 8;
    if (const std::size_t extra = bytes.size() % key_bytes; extra != 0) {
        throw InputError("is cut off at byte " + std::to_string(bytes.size()) + ": key " +
                         std::to_string(bytes.size() / key_bytes) + " has " + std::to_string(extra) +
                         " of a " + support::name_of(type) + "'s " + std::to_string(key_bytes) + " bytes");
    }
    const std::size_t each = std::min<std::size_t>(key_bytes, 4);
    KeyFile file{type, support::Words(bytes.size() / each), {}};
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        file.words[i / each] |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * (i % each));
    }
    return file;
}

KeyFile read_key_file(const std::string& path, std::optional<KeyType> type, const std::string& format) {
    if (!format.empty() && format != "text" && format != "npy" && format != "raw")
        refuse_value("--format", format, "a format of keys: text, npy or raw");
    return parse_file(path, [&](std::string_view bytes) {
        if (bytes.empty()) throw InputError("is empty");
        const std::string chosen = format.empty() ? format_of_keys(bytes, extension_of(path)) : format;
        if (chosen == "npy" && !type) return parse_npy_keys(bytes, type);
        const KeyType known = type.value_or(type_from_extension(extension_of(path)).value_or(KeyType::u32));
        if (chosen == "raw") return parse_raw_keys(bytes, known);
        const KeyType wide = support::wide_type(known);
        return narrowed(chosen == "npy" ? parse_npy_keys(bytes, wide) : parse_text_keys(bytes, wide), known);
    });
}

support::Words read_position_file(const std::string& path, const std::string& format) {
    if (format == "npy" || (format.empty() && extension_of(path) == ".npy"))
        return parse_file(path, parse_npy_positions);
    if (format == "raw") return parse_file(path, parse_raw_positions);
    if (format == "ply" || format.empty()) return read_ply_positions(path);
    refuse_value("--format", format, "a format of positions: ply, npy or raw");
}

} // namespace glsort::tool
