#include "tool_test.hpp"

#include "common/io/files.hpp"
#include "report/report.hpp"

#include <nlohmann/json.hpp>

using namespace glsort;
using namespace glsort::test;
using Json = nlohmann::json;

namespace {

// Invented, and with every kind of field that a report can have.
tool::Report sample_report() {
    tool::DeviceReport device;
    device.identity = {
        {support::Backend::egl_device, 0}, "Vendor", "A \"quoted\" <renderer>\xFF", "4.5", false};
    device.max_count = 1 << 28;
    device.paths = {{Path::portable, true, ""}, {Path::onesweep, false, "no subgroups"}};
    device.unusable_paths = {{Path::onesweep, support::Verdict::skipped, "no subgroups"}};
    device.cases.resize(3);

    tool::CaseReport& keys = device.cases[0];
    keys.spec = support::case_from("--values 8 --segments 32", 1000);
    keys.outcome.nanoseconds = {900, 100, 200};

    tool::CaseReport& records = device.cases[1];
    records.spec = support::case_from("--records ivec2 --gpu-count");
    records.outcome.verdict = support::Verdict::failed;
    records.outcome.mismatch = support::Mismatch{"records", 5, false, "1", "2", 3};
    records.outcome.message = to_string(*records.outcome.mismatch);
    records.outcome.nanoseconds = {50};

    tool::CaseReport& depth = device.cases[2];
    depth.spec = support::case_from("--depth");
    depth.spec.use_input({0, 0, 0});
    depth.spec.input_file = "cloud.ply";
    depth.outcome = support::skipped("no memory");

    for (tool::CaseReport& c : device.cases)
        c.command = "glsort-test sweep " + describe(c.spec);
    return {"sweep", {"glsort-test", "sweep"}, {device}};
}

} // namespace

TEST_CASE("a report keeps every field of format version 1", "[json]") {
    const Json sample = Json::parse(tool::read_file(GLSORT_SAMPLES "/report-1.json")).flatten();
    const Json written = Json::parse(tool::to_json(sample_report())).flatten();
    REQUIRE(sample.size() > 100);
    for (const auto& field : sample.items()) {
        INFO(field.key());
        REQUIRE(written.contains(field.key()));
        if (field.key() == "/glsort_version" || field.key() == "/build_type") continue;
        CHECK(written[field.key()].dump() == field.value().dump());
    }
}

TEST_CASE("--json holds the device and every case", "[json]") {
    const TemporaryFolder folder;
    const std::string path = folder.path("report.json");
    REQUIRE(run_tool("--sizes 1000,2^40 --values 4 --repeat 3 --path portable --json", {path}).exit_code ==
            0);
    const Json report = Json::parse(tool::read_file(path));
    CHECK(report["tally"].dump() == R"({"failed":0,"passed":1,"skipped":1})");
    const Json& device = report["devices"][0];
    CHECK_FALSE(device["renderer"].get<std::string>().empty());
    REQUIRE(device["cases"].size() == 2);
    CHECK(device["cases"][0]["count"].get<int>() == 1000);
    CHECK(device["cases"][0]["runs"].get<int>() == 3);
    CHECK(device["cases"][1]["verdict"].get<std::string>() == "skipped");
    CHECK(device["cases"][1]["gpu_nanoseconds"].is_null());
}
