// `watch -o`, and `compare` on its files.
#include "tools/watch/watch_test.hpp"

#include "common/io/checked_json.hpp"
#include "common/io/files.hpp"
#include "trace/trace_file.hpp"
#include "watch/command/run_file.hpp"

#include <random>

namespace glsort::test {
namespace {

struct Recordings {
    TemporaryFolder folder;

    std::string record(const std::string& name, const Command& command) const {
        CHECK(watch(command, {"-o", folder.path(name)}).err.empty());
        return folder.path(name);
    }
};

/// It has version 1 of the format, from `watch -o FILE -- glsort-faulty-sort 100` on llvmpipe.
std::string sample() {
    return built("watch-1.json");
}

TEST_CASE_METHOD(Recordings, "A stored recording agrees with a new one") {
    const ToolRun run = run_tool("compare", {sample(), record("new", faulty_sort("100"))});
    CHECK_THAT(run.out + run.err, contains("AGREE: 24 agree, 0 differ, 0 not compared"));
    CHECK(run.exit_code == 0);
}

/// The other samples are from release 0.2.0 too.
Command as_in_samples() {
    return {built("glsort-faulty-sort"), "100", "lockstep-4", "wrong-barrier-bit"};
}

/// Each field of a stored file is still there with its type, so that its readers take a new one.
void check_fields_kept(const std::string& stored, const std::string& fresh) {
    const nlohmann::json before = nlohmann::json::parse(tool::read_file(built(stored)));
    const nlohmann::json after = nlohmann::json::parse(tool::read_file(fresh));
    for (const char* key : {"format", "format_version", "verdict"})
        CHECK(after.at(key) == before.at(key));
    const nlohmann::json fields = before.flatten();
    for (const auto& field : fields.items()) {
        const nlohmann::json::json_pointer pointer(field.key());
        CAPTURE(field.key());
        CHECK(after.at(pointer).type() == before.at(pointer).type());
    }
}

TEST_CASE_METHOD(Recordings, "A stored recording keeps its findings") {
    const tool::WatchedRun run =
        tool::decode_recording(tool::read_file(built("watch-1-faulty.json")), "file");
    REQUIRE(run.findings.size() == 2);
    CHECK(run.findings[0].lines.at(1).line == 29);
    CHECK(run.findings[1].barrier_bit == "GL_BUFFER_UPDATE_BARRIER_BIT");
    CHECK_THAT(run_tool("compare", {built("watch-1-faulty.json"), record("new", faulty_sort("100"))}).out,
               contains("AGREE: 24 agree"));
}

TEST_CASE_METHOD(Recordings, "Reports and comparisons have every field of the stored ones") {
    watch(as_in_samples(), {"--json", folder.path("report"), "-o", folder.path("faulty")});
    check_fields_kept("watch-report-1.json", folder.path("report"));
    CHECK(tool::decode_recording(tool::read_file(folder.path("faulty")), "file")
              .findings.at(0)
              .lines.at(0)
              .column == 13);
    run_tool("compare --json " + folder.path("comparison"), {sample(), record("longer", faulty_sort("101"))});
    check_fields_kept("watch-comparison-1.json", folder.path("comparison"));
}

TEST_CASE_METHOD(Recordings, "compare names the first dispatch, buffer and elements that differ") {
    const auto two_dispatches = [](const std::string& spoilt) {
        return Command{"sh",
                       "-c",
                       R"("$0" shader "$1" && "$0" shader "$2")",
                       built("glsort_watch_host"),
                       shader("void main() { result *= 2u; }"),
                       shader("void main() { result = result == " + spoilt + " ? 0u : 1u; }")};
    };
    const Command files{record("a", two_dispatches("999u")), record("b", two_dispatches("200u"))};
    const ToolRun run =
        run_tool("compare --json " + folder.path("json") + " --junit " + folder.path("xml"), files);
    CHECK_THAT(run.out,
               contains("Dispatch 2 (scene) is the first whose output differs: `words` at storage binding 0, "
                        "elements 192 to 255.\nIts inputs were the same.\nIts source is not the same"));
    CHECK_THAT(run.out, contains("DIFFER: 1 agree, 1 differ"));
    CHECK(run.exit_code == 1);
    const auto first =
        nlohmann::json::parse(tool::read_file(folder.path("json")))["comparisons"][0]["first_output"];
    CHECK(first.at("same_inputs") == true);
    CHECK(first.at("first_element") == 192);
    CHECK_THAT(tool::read_file(folder.path("xml")), contains(R"(failures="1")"));
}

TEST_CASE_METHOD(Recordings, "compare says when the inputs differed") {
    const ToolRun run = run_tool("compare", {sample(), record("longer", faulty_sort("101"))});
    CHECK_THAT(run.out, contains("Dispatch 1 (count) is the first whose output differs: `table`"));
    CHECK_THAT(run.out, contains("Its inputs differed too: the uniform `count`."));
}

TEST_CASE_METHOD(Recordings, "compare does not mix recordings with other files") {
    const std::string trace = folder.write("trace", tool::encode_traces({tool::DeviceTrace{}}));
    CHECK_THAT(run_tool("compare", {sample(), trace}).err, contains("trace: is not a recording of watch"));
    CHECK_THAT(run_tool("compare", {trace, sample()}).err, contains("is not a glsort trace"));
    CHECK(run_tool("compare", {sample()}).exit_code == 2);
}

TEST_CASE("A damaged recording is refused") {
    const std::string whole = tool::read_file(sample());
    const auto error_of = [](const std::string& bytes) {
        return input_error_of([&] { tool::decode_recording(bytes, "file"); });
    };
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        const std::size_t at = random() % (whole.size() - 1);
        std::string flipped = whole;
        flipped[at] = static_cast<char>(flipped[at] ^ 1);
        CHECK_THAT(error_of(flipped), contains("file: "));
        CHECK_THAT(error_of(whole.substr(0, at)), contains("file: "));
    }

    // These have the right checksum.
    const auto with = [&](const std::string& pointer, const nlohmann::json& value,
                          std::uint64_t version = 1) {
        nlohmann::json run = nlohmann::json::parse(whole)["run"];
        run[nlohmann::json::json_pointer(pointer)] = value;
        return error_of(tool::checked_json::encode({"glsort watch", version, ""}, "run", run));
    };
    CHECK(with("/new_field", 1) == "accepted");
    CHECK_THAT(with("/new_field", 1, 2), contains("use a newer one"));
    CHECK_THAT(with("/dispatches/1/number", 1U), contains("is out of order"));
    CHECK_THAT(with("/dispatches/0/groups", {1U, 1U}), contains("has the wrong length"));
    CHECK_THAT(with("/dispatches/0/buffers/0/element_bytes", 0U), contains("is out of range"));
    CHECK_THAT(with("/dispatches/0/buffers/0/bytes", 9999U), contains("has the wrong length"));
    CHECK_THAT(with("/dispatches/0/buffers/0/bytes", UINT64_MAX), contains("is out of range"));
}

TEST_CASE("A recording leaves out what would make it too large") {
    tool::WatchedRun run;
    run.programs.assign(10, {std::string(1 << 20, 'p'), 1, ""});
    CHECK(tool::decode_recording(tool::encode_recording(run), "file").programs.size() == 7);
}

} // namespace
} // namespace glsort::test
