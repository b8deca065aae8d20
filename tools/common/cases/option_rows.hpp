// Makes the rows of case_options.cpp from a field of Case or DepthCase. The field's initialiser is the
// option's default, and "--key-bits" is reported as "key_bits".
#pragma once

#include "common/cases/case_option.hpp"
#include "common/cases/names.hpp"
#include "common/io/text.hpp"

#include <algorithm>

namespace glsort::support::rows {

using Kinds = std::vector<Kind>;
using Shown = std::optional<std::string>;

/// Each function changes one thing about the row, and returns it.
struct Row : CaseOption {
    Row& with(Effect value) { return set(effect, value); }
    Row& usually(const std::string& value) { return set(usual, value); }
    Row& shown_by(const Show& value) { return set(show, value); }
    Row& reported_by(const Report& value) { return set(report, value); }
    Row& needs(const std::string& option, bool (*has_it)(const Case&)) {
        return set(needed, option).set(has_needed, has_it);
    }
    Row& reported_as(const std::string& field) {
        return reported_by([field, old = report](const Case& c) {
            return ReportFields{{field, old(c)[0].second}};
        });
    }

private:
    template <class Field, class Value>
    Row& set(Field& field, const Value& value) {
        field = value;
        return *this;
    }
};

template <class AnyCase, class Value, class Owner>
auto& field_of(AnyCase& c, Value Owner::*field) {
    if constexpr (std::is_same_v<Owner, DepthCase>) {
        return c.depth.*field;
    } else {
        return c.*field;
    }
}

template <class Value>
ReportValue to_report(Value value) {
    if constexpr (std::is_enum_v<Value>) {
        return name_of(value);
    } else if constexpr (std::is_same_v<Value, std::uint32_t>) {
        return std::uint64_t{value};
    } else {
        return value;
    }
}

/// `parse` gives an optional value for a text, and `print` the text of a value. `wanted` describes the
/// values.
template <class Value, class Owner, class Parse, class Print>
Row value_row(const std::string& name, const Kinds& kinds, Value Owner::*field, const std::string& form,
              const std::string& help, const std::string& wanted, Parse parse, Print print) {
    std::string reported = name.substr(2);
    std::replace(reported.begin(), reported.end(), '-', '_');
    const auto read = [=](Case& c, const std::string& text) {
        const auto value = parse(text);
        if (value) field_of(c, field) = static_cast<Value>(*value);
        return value ? "" : wanted;
    };
    const auto show = [=](const Case& c) {
        return field_of(c, field) == Owner{}.*field ? Shown() : print(field_of(c, field));
    };
    const auto report = [=](const Case& c) {
        return ReportFields{{reported, to_report(field_of(c, field))}};
    };
    return {{name, kinds, form, help, read, show, report}};
}

/// Gives the field `value`.
template <class Value, class Owner>
Row flag(const std::string& name, const Kinds& kinds, Value Owner::*field, const std::string& help,
         Value value = true) {
    const auto parse = [value](const std::string&) { return std::optional(value); };
    return value_row(name, kinds, field, "", help, "", parse, [](Value) { return std::string(); });
}

template <class Value, class Owner>
Row number(const std::string& name, const Kinds& kinds, Value Owner::*field, const std::string& form,
           NumberRange range, const std::string& help) {
    const auto parse = [range](const std::string& text) { return range.read(text); };
    return value_row(name, kinds, field, form, help, range.describe(), parse,
                     [](Value value) { return std::to_string(value); });
}

/// One of `names_of` the field's type, or all of them. Their list follows the help.
template <class Value, class Owner>
Row choice(const std::string& name, const Kinds& kinds, Value Owner::*field, const std::string& form = "NAME",
           const std::string& help = "") {
    std::vector<std::string> choices;
    std::string list;
    for (const auto& entry : names_of(Value{})) {
        choices.push_back(entry.first);
        list += (list.empty() ? "" : ", ") + entry.first;
    }
    Row row = value_row(name, kinds, field, form + "|all", help + list, "one of " + list + ", all",
                        value_named<Value>, name_of<Value>);
    row.choices = choices;
    return row;
}

} // namespace glsort::support::rows
