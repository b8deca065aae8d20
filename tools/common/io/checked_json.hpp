// Stored files are JSON with a format's name, its version and a checksum. Nothing in one is trusted.
#pragma once

#include "common/io/json.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <string_view>

namespace glsort::tool::checked_json {

// Its keys are sorted, so that `dump` gives the one text that the checksum covers.
using Json = nlohmann::json;

struct Format {
    const char* name;
    std::uint64_t version;
    /// Messages use this, as in "is not a glsort trace".
    const char* noun;
};

/// A file whose contents lie under `key`.
std::string encode(const Format& format, const char* key, const Json& contents);
/// Checks the file as a whole, and has `read` take it apart with the functions below. Throws an InputError
/// that names the file and the cause.
void decode(const Format& format, std::string_view bytes, const std::string& file,
            const std::function<void(const Json&)>& read);

std::string to_hex(std::uint64_t number);

/// Throws unless it holds. `problem` is such as "is missing".
void require(bool holds, const char* key, const char* problem);
const Json& field(const Json& object, const char* key, bool (Json::*has_type)() const noexcept);
/// It comes back printable.
std::string text(const Json& object, const char* key);
bool flag(const Json& object, const char* key);
std::vector<std::uint64_t> digests(const Json& object, const char* key, std::uint64_t count);

template <class Number>
Number number(const Json& object, const char* key, Number greatest) {
    const auto value = field(object, key, &Json::is_number_unsigned).get<std::uint64_t>();
    require(value <= static_cast<std::uint64_t>(greatest), key, "is out of range");
    return static_cast<Number>(value);
}

template <class Read>
auto list(const Json& object, const char* key, std::size_t most, Read read) {
    const Json& array = field(object, key, &Json::is_array);
    require(array.size() <= most, key, "has too many entries");
    std::vector<decltype(read(object))> items;
    for (const Json& item : array)
        items.push_back(read(item));
    return items;
}

/// Reads or writes one object, so that one function `list_fields(Fields&, Item&)` beside the type gives its
/// format for both. Only reading checks.
class Fields {
public:
    template <class Item>
    static Json write(Item item) {
        Fields fields;
        list_fields(fields, item);
        return std::move(fields.written_);
    }
    template <class Item>
    static Item read(const Json& object) {
        Item item{};
        Fields fields;
        fields.read_ = &object;
        list_fields(fields, item);
        return item;
    }

    /// A text, a flag, or a whole number from 0 to `greatest`.
    template <class Value>
    void operator()(const char* key, Value& value, std::uint64_t greatest = UINT32_MAX) {
        if (read_ == nullptr) {
            written_[key] = value;
        } else {
            get(key, value, greatest);
        }
    }
    template <class Item>
    void operator()(const char* key, std::vector<Item>& items, std::size_t most) {
        if (read_ != nullptr) {
            items = list(*read_, key, most, read<Item>);
        } else {
            written_[key] = array_of(items, write<Item>);
        }
    }
    void counts(const char* key, std::vector<std::uint64_t>& values, std::uint64_t count);
    void digests(const char* key, std::vector<std::uint64_t>& values, std::uint64_t count);

    /// These tell of a field that may be absent or null. In writing, the second argument is the answer.
    [[nodiscard]] bool has(const char* key, bool writes_it) const {
        return read_ != nullptr ? read_->contains(key) : writes_it;
    }
    bool is_null(const char* key, bool writes_null);
    void require(bool holds, const char* key, const char* problem) const {
        checked_json::require(holds || read_ == nullptr, key, problem);
    }

private:
    void get(const char* key, std::string& value, std::uint64_t) const { value = text(*read_, key); }
    void get(const char* key, bool& value, std::uint64_t) const { value = flag(*read_, key); }
    template <class Number>
    void get(const char* key, Number& value, std::uint64_t greatest) const {
        value = static_cast<Number>(number(*read_, key, greatest));
    }

    const Json* read_ = nullptr;
    Json written_;
};

} // namespace glsort::tool::checked_json
