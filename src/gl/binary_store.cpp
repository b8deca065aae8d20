#include "gl/binary_store.hpp"

#include <cstring>
#include <string_view>

namespace glsort::detail::gl {
namespace {

// Another release's programs are of no use, and must not be passed on for ever.
constexpr std::string_view magic = "glsort " GLSORT_VERSION "\n";
constexpr std::size_t entry_header_bytes = 24;

void put(std::vector<std::uint8_t>& out, std::uint64_t value, std::size_t bytes) {
    for (std::size_t i = 0; i < bytes; ++i)
        out.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
}

std::uint64_t get(const std::uint8_t* in, std::size_t bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes; ++i)
        value |= std::uint64_t{in[i]} << (8 * i);
    return value;
}

std::uint64_t checksum(const ProgramBinary& binary) {
    return hash_bytes(binary.bytes.data(), binary.bytes.size(), binary.key ^ binary.format);
}

} // namespace

std::uint64_t hash_bytes(const void* data, std::size_t size, std::uint64_t hash) {
    const auto* bytes = static_cast<const std::uint8_t*>(data);
    for (std::size_t i = 0; i < size; ++i)
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    return hash;
}

std::vector<ProgramBinary> parse_binaries(const void* data, std::size_t size) {
    std::vector<ProgramBinary> binaries;
    if (data == nullptr || size < magic.size() || std::memcmp(data, magic.data(), magic.size()) != 0)
        return binaries;
    for (std::size_t offset = magic.size(); size - offset >= entry_header_bytes;) {
        const std::uint8_t* header = static_cast<const std::uint8_t*>(data) + offset;
        const auto length = static_cast<std::size_t>(get(header + 12, 4));
        offset += entry_header_bytes;
        if (length > size - offset) break;
        offset += length;
        const std::uint8_t* body = header + entry_header_bytes;
        ProgramBinary binary{
            get(header, 8), static_cast<std::uint32_t>(get(header + 8, 4)), {body, body + length}};
        if (checksum(binary) == get(header + 16, 8)) binaries.push_back(std::move(binary));
    }
    return binaries;
}

std::vector<std::uint8_t> serialise_binaries(const std::vector<ProgramBinary>& binaries) {
    std::vector<std::uint8_t> out(magic.begin(), magic.end());
    for (const ProgramBinary& binary : binaries) {
        put(out, binary.key, 8);
        put(out, binary.format, 4);
        put(out, binary.bytes.size(), 4);
        put(out, checksum(binary), 8);
        out.insert(out.end(), binary.bytes.begin(), binary.bytes.end());
    }
    return out;
}

} // namespace glsort::detail::gl
