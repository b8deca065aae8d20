#include "common/io/checked_json.hpp"

#include "common/io/digest.hpp"
#include "common/io/input_error.hpp"
#include "common/io/text.hpp"

#include <fmt/format.h>

#include <sstream>

namespace glsort::tool::checked_json {
namespace {

constexpr std::size_t digest_digits = 16;
constexpr int max_depth = 32;

class Damage : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

Damage not_of(const Format& format) {
    return Damage{std::string("is not a ") + format.noun};
}

// The parser takes any depth, but `dump` recurses. This pass keeps no value, because with a callback that
// keeps them the parser takes quadratic time for a long list of objects.
void check_syntax(std::string_view bytes) {
    const auto limit_depth = [](int depth, Json::parse_event_t, const Json&) {
        if (depth > max_depth) throw Damage("is damaged: it nests too deeply");
        return false;
    };
    std::ignore = Json::parse(bytes, limit_depth);
}

// The library's destructor allocates a list of the children, and would abort when memory has run out.
struct Document {
    Json json;
    ~Document() { empty_from_below(json); }

    static void empty_from_below(Json& node) {
        if (!node.is_structured()) return;
        for (Json& child : node)
            empty_from_below(child);
        node.clear();
    }
};

void parse(const Format& format, std::string_view bytes, Json& json) {
    if (bytes.empty()) throw Damage("is empty");
    // A shell's redirection may write this.
    if (starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF") || starts_with(bytes, {"{\0", 2}) ||
        starts_with(bytes, {"\0{", 2}))
        throw Damage("is UTF-16 text: save it as UTF-8");
    if (bytes.substr(0, 8).find('{') == std::string_view::npos) throw not_of(format);
    try {
        check_syntax(bytes);
        // Unlike `parse`, this fills the caller's document.
        std::istringstream{std::string(bytes)} >> json;
    } catch (const Json::parse_error& error) {
        if (error.byte > bytes.size())
            throw Damage("is cut off after " + std::to_string(bytes.size()) + " bytes");
        throw Damage("is damaged at byte " + std::to_string(error.byte));
    } catch (const Json::out_of_range&) {
        throw Damage("is damaged: a number is out of range");
    }
}

void check_envelope(const Format& format, Json& json) {
    if (!json.contains("format") || json["format"] != format.name) throw not_of(format);
    const std::uint64_t version = number(json, "format_version", UINT64_MAX);
    require(version != 0, "format_version", "is out of range");
    if (version > format.version) {
        throw Damage("has format version " + std::to_string(version) + ", and this glsort-test reads up to " +
                     std::to_string(format.version) + ": use a newer one");
    }
    const std::uint64_t checksum = digests(json, "checksum", 1).front();
    json.erase("checksum");
    require(checksum == digest(to_text(json)), "checksum", "does not match the contents");
}

} // namespace

std::string to_hex(std::uint64_t number) {
    return fmt::format("{:016x}", number);
}

void require(bool holds, const char* key, const char* problem) {
    if (!holds) throw Damage(std::string("is damaged: \"") + key + "\" " + problem);
}

const Json& field(const Json& object, const char* key, bool (Json::*has_type)() const noexcept) {
    const auto found = object.find(key);
    require(found != object.end(), key, "is missing");
    require(((*found).*has_type)(), key, "has the wrong type");
    return *found;
}

std::string text(const Json& object, const char* key) {
    return printable(field(object, key, &Json::is_string).get_ref<const std::string&>());
}

bool flag(const Json& object, const char* key) {
    return field(object, key, &Json::is_boolean).get<bool>();
}

std::vector<std::uint64_t> digests(const Json& object, const char* key, std::uint64_t count) {
    const std::string digits = text(object, key);
    require(digits.size() == count * digest_digits, key, "has the wrong length");
    std::vector<std::uint64_t> values;
    for (std::size_t at = 0; at < digits.size(); at += digest_digits) {
        const auto value = to_unsigned(std::string_view(digits).substr(at, digest_digits), 16);
        require(value.has_value(), key, "is not hexadecimal");
        values.push_back(*value);
    }
    return values;
}

void Fields::counts(const char* key, std::vector<std::uint64_t>& values, std::uint64_t count) {
    if (read_ == nullptr) {
        written_[key] = values;
        return;
    }
    values = list(*read_, key, count, [&](const Json& item) {
        require(item.is_number_unsigned(), key, "holds something other than counts");
        return item.get<std::uint64_t>();
    });
    require(values.size() == count, key, "has the wrong length");
}

void Fields::digests(const char* key, std::vector<std::uint64_t>& values, std::uint64_t count) {
    if (read_ != nullptr) {
        values = checked_json::digests(*read_, key, count);
    } else {
        written_[key] = fmt::format("{:016x}", fmt::join(values, ""));
    }
}

bool Fields::is_null(const char* key, bool writes_null) {
    if (read_ != nullptr) return field(*read_, key, &Json::is_primitive).is_null();
    written_[key] = nullptr;
    return writes_null;
}

std::string encode(const Format& format, const char* key, const Json& contents) {
    const Json json{{"format", format.name}, {"format_version", format.version}, {key, contents}};
    // The format comes first, for whoever looks at the file's start.
    return fmt::format("{{\"format\":\"{}\",\"format_version\":{},\"checksum\":\"{}\",\n\"{}\":{}}}\n",
                       format.name, format.version, to_hex(digest(to_text(json))), key, to_text(contents));
}

void decode(const Format& format, std::string_view bytes, const std::string& file,
            const std::function<void(const Json&)>& read) {
    try {
        Document document;
        parse(format, bytes, document.json);
        check_envelope(format, document.json);
        read(document.json);
    } catch (const Damage& damage) {
        throw InputError(file + ": " + damage.what());
    } catch (const std::bad_alloc&) {
        throw InputError(file + ": does not fit in memory");
    }
}

} // namespace glsort::tool::checked_json
