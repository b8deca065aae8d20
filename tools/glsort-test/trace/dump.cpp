#include "trace/dump.hpp"

#include "common/io/files.hpp"
#include "common/io/input_error.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

namespace glsort::tool {
namespace {

namespace fs = std::filesystem;

// Keeps letters and digits, and puts one hyphen for each run of anything else.
std::string file_word(const std::string& text) {
    std::string word;
    for (const char c : text) {
        if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
            word += c;
        } else if (!word.empty() && word.back() != '-') {
            word += '-';
        }
    }
    if (!word.empty() && word.back() == '-') word.pop_back();
    return word;
}

bool create_folder(const std::string& folder) {
    std::error_code error;
    const bool created = fs::create_directories(folder, error);
    if (error) throw InputError(folder + ": cannot be created: " + error.message());
    return created;
}

} // namespace

ArrayKind kind_of(const support::Array& array, const support::Case& c) {
    const support::ArrayFormat format = format_of(array, c.key_type);
    // Packed keys are shown as the words that hold them.
    return {format.name, Keep::digests, format.element_words,
            support::key_bits(c.key_type) >= 32 ? format.key_type : std::nullopt};
}

void Dump::prepare(const std::string& root) {
    create_folder(root);
    check_writable((fs::path(root) / "case.txt").string());
}

Dump::Dump(const std::string& root, const std::string& name, const support::Workload& work,
           std::string command)
    : command_(std::move(command)) {
    // An earlier dump is never replaced, nor mixed with this one.
    const std::string first_choice = (fs::path(root) / file_word(name)).string();
    folder_ = first_choice;
    try {
        for (int number = 2; !create_folder(folder_); ++number)
            folder_ = first_choice + "." + std::to_string(number);
    } catch (const InputError& error) {
        failure_ = error.what();
    }

    for (const support::Array& array : work.arrays)
        write("input." + file_word(to_string(array.role)), kind_of(array, work.spec), array.before);
}

void Dump::write_bytes(const std::string& name, std::string_view bytes) {
    try {
        if (failure_.empty()) write_file((fs::path(folder_) / name).string(), bytes);
    } catch (const InputError& error) {
        failure_ = error.what();
    }
}

void Dump::write(const std::string& stem, const ArrayKind& kind, const support::Words& words) {
    const std::string name = stem + "." + support::name_of(kind.key_type.value_or(KeyType::u32));
    write_bytes(name, {reinterpret_cast<const char*>(words.data()), 4 * words.size()});
    listing_ += "file: " + name + ": " +
                std::to_string((words.size() + kind.element_words - 1) / kind.element_words) +
                " elements of " + std::to_string(4 * kind.element_words) + " bytes\n";
}

StageLog::Listener Dump::listener() {
    return [this](const StageId& stage, const ArrayKind& kind, const support::Words& expected,
                  const support::Words& found) {
        const std::string stem = (stage.pass < 0 ? "" : "pass" + std::to_string(stage.pass) + ".") +
                                 file_word(stage.name) + "." + file_word(kind.name);
        write(stem + ".expected", kind, expected);
        write(stem + ".found", kind, found);
    };
}

void Dump::finish(const Stages& stages) {
    std::string text = "glsort dump 1\ncommand: " + command_ + "\n";
    for (const StageTrace& stage : stages)
        text += "stage: " + to_string(stage.id) + ": " + (stage.fault.empty() ? "right" : stage.fault) + "\n";
    write_bytes("case.txt", text + listing_);
}

} // namespace glsort::tool
