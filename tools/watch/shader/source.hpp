// A compute shader's text, as the program gave it to the driver.
#pragma once

#include "watch/recording.hpp"

#include <functional>

namespace glsort::watch {

/// Whether the driver's preprocessor defines a macro.
using MacroTest = std::function<bool(const std::string&)>;

/// SPIR-V from shaderc has lines but no columns, so the text is cut into pieces, one for each identifier, and
/// shaderc gets each on a line of its own. A position is a piece's number, from 1.
class Source {
public:
    Source() = default;
    explicit Source(const std::vector<std::string>& strings);

    /// Its line has the number that the author knows it by. Position 0 gives line 0.
    [[nodiscard]] Quote quote(std::uint32_t position, const std::string& program) const;
    /// The statement round a position, on one line and without comments.
    [[nodiscard]] std::string statement(std::uint32_t position) const;
    /// Where a statement names a variable. shaderc gives only the position of some operator near an access.
    [[nodiscard]] std::uint32_t find_name(std::uint32_t near, const std::string& name,
                                          bool is_assigned) const;

    [[nodiscard]] std::uint64_t digest() const { return digest_; }
    /// The number after #version, which for ES is 310 or 320.
    [[nodiscard]] unsigned version() const { return version_; }
    /// Lists the extensions that its #extension lines enable.
    [[nodiscard]] std::vector<std::string> extensions() const;

    /// The text for shaderc, whose line numbers are the positions and whose #ifs go as they do in the driver.
    [[nodiscard]] std::string for_shaderc(const MacroTest& driver_defines) const;

private:
    struct Line {
        std::string text;
        std::string directive;
        std::string source;
        std::uint32_t number = 0;
        /// The line begins here in `code_`.
        std::size_t offset = 0;
    };
    struct Piece {
        std::size_t line;
        std::size_t offset;
    };

    void cut_into_pieces();
    [[nodiscard]] std::pair<std::size_t, std::size_t> statement_round(std::uint32_t position) const;

    /// All strings together, with blanks in place of comments and directives.
    std::string code_;
    std::vector<Line> lines_;
    std::vector<Piece> pieces_;
    std::uint64_t digest_ = 0;
    unsigned version_ = 0;
};

/// Replaces each identifier by what `rename` makes of it.
std::string rename_identifiers(const std::string& text,
                               const std::function<std::string(const std::string&)>& rename);

} // namespace glsort::watch
