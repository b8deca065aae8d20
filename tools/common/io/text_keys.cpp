// One key a line, under any number of header lines, or one line of keys.
#include "common/io/input_error.hpp"
#include "common/io/key_file.hpp"
#include "common/io/text.hpp"

#include <algorithm>

namespace glsort::tool {
namespace {

using Cells = std::vector<std::string_view>;

bool is_pair(KeyType type) {
    return type == KeyType::u32x2 || type == KeyType::i32x2;
}

std::string_view unquote(std::string_view cell) {
    const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
    return quoted ? trim(cell.substr(1, cell.size() - 2)) : cell;
}

// Spreadsheets pad a row with empty cells.
Cells filled_cells(std::string_view line) {
    Cells cells = split(line, ",;\t ");
    std::transform(cells.begin(), cells.end(), cells.begin(), unquote);
    const auto is_empty = [](std::string_view cell) { return cell.empty() || cell == "\""; };
    cells.erase(std::remove_if(cells.begin(), cells.end(), is_empty), cells.end());
    return cells;
}

// A "#" needs a space after it, because a spreadsheet's #N/A stands where a number should.
bool is_comment(std::string_view line) {
    return line == "#" || starts_with(line, "# ") || starts_with(line, "//");
}

// Gives the cell from its first ASCII letter or digit, past any dash, currency sign or bracket.
std::string_view without_marks(std::string_view cell) {
    const auto is_plain = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    return cell.substr(
        static_cast<std::size_t>(std::find_if(cell.begin(), cell.end(), is_plain) - cell.begin()));
}

bool starts_like_a_number(std::string_view cell) {
    const bool full_width_digit = cell >= "\xEF\xBC\x90" && cell < "\xEF\xBC\x9A";
    return full_width_digit || consists_of(without_marks(cell).substr(0, 1), decimal_digits);
}

// A header is words. Whatever could be a mistyped, misformatted or missing number is refused, never passed
// over.
bool is_header(const Cells& cells) {
    const std::string first = lower_case(cells.front());
    const auto values = {"inf", "infinity", "nan", "na", "n/a", "null", "none"};
    if (std::find(values.begin(), values.end(), without_marks(first)) != values.end() ||
        starts_with(first, "nan(") || first == "?")
        return false;
    if (starts_like_a_number(first)) return false;
    if (starts_with(first, "-") || starts_with(first, "+"))
        return consists_of(first, "-+") && first.size() > 2;
    const bool error_cell = starts_with(first, "#") && (first.back() == '!' || first.back() == '?');
    const bool bare_hex = first.size() >= 4 && consists_of(first, hex_digits);
    return !error_cell && !bare_hex;
}

// A title may hold a number, but right above the keys such a line may be the first of them.
void check_last_header(std::string_view header) {
    const Cells cells = filled_cells(header);
    if (cells.size() == 2 && lower_case(cells[0]) == "y" && lower_case(cells[1]) == "x")
        throw InputError("the header puts y first, and a pair is read as x, then y. Swap the columns.");
    if (std::none_of(cells.begin(), cells.end(), starts_like_a_number)) return;
    throw InputError("the line above it, " + in_quotes(header) +
                     ", is ambiguous: it may be a header or a key. Start a header with \"# \".");
}

void add_key(KeyFile& file, std::string_view line, const Cells& cells) {
    if (is_pair(file.type)) {
        if (cells.size() != 2) throw InputError(in_quotes(line) + " is not two numbers, x and y");
        const KeyType half = file.type == KeyType::u32x2 ? KeyType::u32 : KeyType::i32;
        for (const auto cell : cells)
            file.words.push_back(static_cast<std::uint32_t>(parse_key_number(cell, half)));
        return;
    }
    if (cells.size() != 1) {
        throw InputError(in_quotes(line) +
                         " is ambiguous: it may be several columns, or have a decimal comma or a "
                         "thousands separator. Save one number a line, with a point for decimals.");
    }
    const std::uint64_t bits = parse_key_number(cells.front(), file.type);
    file.words.push_back(static_cast<std::uint32_t>(bits));
    if (support::key_words(file.type) == 2) file.words.push_back(static_cast<std::uint32_t>(bits >> 32));
}

// A file of one line, as NumPy's tofile writes it. Two cells, or groups of three digits, may be one number,
// and with two kinds of separator a comma may be a decimal point.
bool is_row_of_keys(std::string_view text) {
    if (text.find('\n') != std::string_view::npos || is_comment(text)) return false;
    const Cells cells = filled_cells(text);
    const auto is_group = [](std::string_view cell) { return std::min(cell.find('.'), cell.size()) == 3; };
    const bool mixed = text.find(',') != std::string_view::npos && split(text, ",").size() != cells.size();
    return cells.size() > 2 && !mixed && !is_header(cells) &&
           !std::all_of(cells.begin() + 1, cells.end(), is_group);
}

void read_line(KeyFile& file, std::string_view line, bool is_row) {
    const Cells cells = filled_cells(line);
    if (cells.empty() || is_comment(line)) return;
    if (is_row) {
        for (const std::string_view cell : cells)
            add_key(file, cell, {cell});
        return;
    }
    if (file.words.empty() && is_header(cells)) {
        file.header_lines.emplace_back(line);
        return;
    }
    if (file.words.empty() && !file.header_lines.empty()) check_last_header(file.header_lines.back());
    add_key(file, line, cells);
}

} // namespace

KeyFile parse_text_keys(std::string_view bytes, KeyType type) {
    const std::string text = normalise_text(bytes);
    KeyFile file{type, {}, {}};
    const bool is_row = !is_pair(type) && is_row_of_keys(trim(text));
    std::size_t number = 1;
    for (std::size_t start = 0; start < text.size(); ++number) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        try {
            read_line(file, trim(std::string_view(text).substr(start, end - start)), is_row);
        } catch (const InputError& error) {
            throw InputError("line " + std::to_string(number) + ": " + error.what());
        }
        start = end + 1;
    }
    if (!file.words.empty()) return file;
    if (file.header_lines.empty()) throw InputError("holds no numbers: it is empty");
    throw InputError("holds no numbers, only text such as " + in_quotes(file.header_lines.back()));
}

} // namespace glsort::tool
