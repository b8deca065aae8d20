// An option that shapes a case. Its one row drives its help, its parsing and checking, the options that are
// printed for a case, the JSON report, and the random cases of the property tests.
#pragma once

#include "common/cases/generators.hpp"
#include "common/io/text.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <variant>

namespace glsort::support {

using ReportValue = std::variant<std::nullptr_t, bool, std::uint64_t, float, std::string>;
using ReportFields = std::vector<std::pair<std::string, ReportValue>>;
using Names = std::vector<std::string>;
using Shown = std::optional<std::string>;

/// A name or a number as an option takes it, so that it reads back exactly.
std::string text_of(const ReportValue& value);

struct CaseOption {
    enum class Effect {
        sort,      ///< Changes what is asked of the library.
        data,      ///< Changes only the input, so neighbouring choices share their programs.
        placement, ///< Changes neither the input nor the result, so traces leave it out.
    };
    /// Sets the field, and returns "". If the text is no value of the option, it returns what one is.
    using Read = std::function<std::string(Case&, const std::string& text)>;
    /// The value as the option takes it, "" for a flag that is set, or nothing for the default.
    using Show = std::function<Shown(const Case&)>;
    using Report = std::function<ReportFields(const Case&)>;
    using Draw = std::function<std::string(Dice&, const Case&)>;

    std::string name;
    /// Such as "BYTES". Empty for a flag.
    std::string form;
    std::string help;
    Read read = [](Case&, const std::string&) { return ""; };
    Show show = [](const Case&) { return Shown(); };
    Report report = [](const Case&) { return ReportFields(); };
    /// Optional: a random value, which one in `drawn_one_in` random cases gets, if `read` takes it.
    Draw draw{};
    std::uint32_t drawn_one_in = 2;
    /// Each value has kernels of its own, so few random cases get one.
    bool is_costly = false;
    /// Every operation has it.
    bool is_common = false;
    Effect effect = Effect::sort;
    /// What the value "all" stands for, if the option takes it.
    Names choices{};
    /// The value where the option is not given, if the case's own default will not do.
    std::string usual{};
    /// Optional: another option, and whether a case has enough of it for this one to matter.
    std::string needed{};
    std::function<bool(const Case&)> has_needed{};

    // Each of these changes one thing about the row, and returns it.
    CaseOption& with(Effect value) { return set(effect, value); }
    CaseOption& usually(const std::string& value) { return set(usual, value); }
    CaseOption& all_is(const Names& values) { return set(choices, values); }
    CaseOption& shown_by(const Show& value) { return set(show, value); }
    CaseOption& reported_by(const Report& value) { return set(report, value); }
    CaseOption& drawn_by(std::uint32_t one_in, const Draw& value) {
        return set(drawn_one_in, one_in).set(draw, value);
    }
    CaseOption& costly() { return set(is_costly, true); }
    CaseOption& needs(const std::string& option, bool (*has_it)(const Case&)) {
        return set(needed, option).set(has_needed, has_it);
    }
    CaseOption& reported_as(const std::string& field);
    /// It is printed even at its default, as the option that selects an operation must be.
    CaseOption& always_shown();
    /// Refuses a value that the rest of the case rules out. `problem` returns what is wanted instead, or "".
    CaseOption& checked(const char* (*problem)(Case&));

private:
    template <class Field, class Value>
    CaseOption& set(Field& field, const Value& value) {
        field = value;
        return *this;
    }
};

using OptionRows = std::vector<CaseOption>;

/// The operation's own and the common ones, in the order in which they are printed. A row's `read` may look
/// at the fields of the rows above it.
const OptionRows& options_of(const Operation& operation);

/// The text of each option by its name, such as {"--key", "f32"}. A flag's text is empty.
using GivenOptions = std::map<std::string, std::string>;

/// One case without a count, or each combination where an option says "all". `read_input` is called once the
/// key type is known. Throws tool::InputError.
std::vector<Case> cases_from(const GivenOptions& given, const std::function<void(Case&)>& read_input = {});

/// Makes rows from a field of Case or of an operation's own options. The field's initialiser is the option's
/// default, and "--key-bits" is reported as "key_bits".
namespace rows {

std::optional<float> to_amount(const std::string& text);

template <class AnyCase, class Value, class Owner>
auto& field_of(AnyCase& c, Value Owner::*field) {
    if constexpr (std::is_same_v<Owner, Case>) {
        return c.*field;
    } else if constexpr (std::is_same_v<AnyCase, Case>) {
        return c.template edit<Owner>().*field;
    } else {
        return c.template own<Owner>().*field;
    }
}

/// `parse` gives an optional value for a text, and `wanted` describes the texts that it takes. `reported`
/// gives the ReportValue of a value.
template <class Value, class Owner, class Parse, class Reported>
CaseOption of_field(CaseOption row, Value Owner::*field, const std::string& wanted, Parse parse,
                    Reported reported) {
    std::string key = row.name.substr(2);
    std::replace(key.begin(), key.end(), '-', '_');
    row.read = [=](Case& c, const std::string& text) {
        const auto value = parse(text);
        if (value) field_of(c, field) = static_cast<Value>(*value);
        return value ? "" : wanted;
    };
    row.report = [=](const Case& c) { return ReportFields{{key, reported(field_of(c, field))}}; };
    row.show = [=, is_flag = row.form.empty()](const Case& c) {
        if (field_of(c, field) == Owner{}.*field) return Shown();
        return Shown(is_flag ? "" : text_of(reported(field_of(c, field))));
    };
    return row;
}

/// A flag sets a bool. Given the two names of an enumeration, it chooses the second.
template <class Value, class Owner>
CaseOption flag(const std::string& name, Value Owner::*field, const std::string& help,
                const Names& names = {}) {
    const auto parse = [](const std::string&) { return std::optional(1); };
    const auto reported = [names](Value value) {
        return names.empty() ? ReportValue(value != Value{}) : names.at(static_cast<std::size_t>(value));
    };
    return of_field({name, "", help}, field, "", parse, reported).drawn_by(3, [](Dice&, const Case&) {
        return "";
    });
}

template <class Value, class Owner>
CaseOption number(const std::string& name, Value Owner::*field, const std::string& form, NumberRange range,
                  const std::string& help) {
    const auto parse = [range](const std::string& text) { return range.read(text); };
    const auto draw = [range](Dice& dice, const Case&) {
        return std::to_string(range.least + range.multiple_of * dice.size(range.greatest <= 2048 ? 5 : 14));
    };
    return of_field({name, form, help}, field, range.describe(), parse,
                    [](Value value) { return std::uint64_t{value}; })
        .drawn_by(2, draw);
}

/// A finite number from 0 up.
template <class Owner>
CaseOption amount(const std::string& name, float Owner::*field, const std::string& help) {
    const auto draw = [](Dice& dice, const Case&) { return dice.one_of({"0.25", "2"}); };
    return of_field({name, "X", help}, field, "a number from 0 up", to_amount,
                    [](float value) { return value; })
        .drawn_by(2, draw);
}

/// One of an enumeration, whose names are given in its order, or all of them. Their list follows the help.
template <class Value, class Owner>
CaseOption choice(const std::string& name, Value Owner::*field, const Names& names,
                  const std::string& form = "NAME", const std::string& help = "") {
    const std::string list = join(names, ", ");
    const auto parse = [names](const std::string& text) {
        const auto found = std::find(names.begin(), names.end(), text);
        return found != names.end() ? std::optional(found - names.begin()) : std::nullopt;
    };
    const auto reported = [names](Value value) { return names.at(static_cast<std::size_t>(value)); };
    return of_field({name, form + "|all", help + list}, field, "one of " + list + ", all", parse, reported)
        .all_is(names)
        .drawn_by(1, [names](Dice& dice, const Case&) { return names[dice.below(names.size())]; });
}

/// The flag that selects an operation.
CaseOption selector(const Operation& operation, const std::string& help);
/// The caller of `cases_from` reads the file.
CaseOption input_file(const std::string& name, const std::string& help);

// The rows of the fields that operations share.
CaseOption key();
CaseOption descending();
CaseOption bits();
CaseOption segments();
CaseOption gpu_segment_count();
CaseOption indices();
CaseOption limit();

} // namespace rows

} // namespace glsort::support
