// Limits far below the driver's own bring the cliffs of huge arrays down to sizes that a test can afford.
// The driver would accept more, so the recorded calls are held against the invented limits.
#include "sort_test.hpp"

#include "support/recording_loader.hpp"

namespace glsort::test {
namespace {

using detail::Device;

class LimitedSorter {
public:
    LimitedSorter(Path path, std::function<void(Device&)> edit)
        : sorter_(create(path, std::move(edit))), runner_(sorter_) {}

    void check(const Case& c) {
        INFO(to_string(sorter_.info().path));
        gl_.clear();
        check_case(runner_, c);
        INFO(describe(c));
        CHECK(calls_past_limits() == 0);
    }

    CaseRunner& runner() { return runner_; }

private:
    Sorter create(Path path, std::function<void(Device&)> edit) {
        // The group counts of an indirect dispatch can be read only while it is being made.
        gl_.intercept("glDispatchComputeIndirect", [](GlCall& call, const RecordingLoader::Forward& forward) {
            forward();
            std::array<GLuint, 3> groups{};
            glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
            GLint commands = 0;
            glGetIntegerv(GL_DISPATCH_INDIRECT_BUFFER_BINDING, &commands);
            glGetNamedBufferSubData(static_cast<GLuint>(commands), static_cast<GLintptr>(call.args[0]),
                                    sizeof groups, groups.data());
            call.name = "glDispatchCompute";
            call.args.assign(groups.begin(), groups.end());
        });
        Options options;
        options.path = path;
        detail::Hooks hooks;
        hooks.edit_device = std::move(edit);
        return value_of(detail::create_sorter(gl_.loader(), options, hooks));
    }

    [[nodiscard]] std::size_t calls_past_limits() const {
        const Device& device = detail::device_of(sorter_);
        std::size_t count = 0;
        for (const GlCall& call : gl_.calls()) {
            const auto& args = call.args;
            if (call.name == "glDispatchCompute") {
                count += std::max({args[0], args[1], args[2]}) > device.max_groups ? 1U : 0U;
            } else if (call.name == "glBindBufferRange" && args[0] == GL_SHADER_STORAGE_BUFFER) {
                count +=
                    args[3] % device.binding_alignment != 0 || args[4] > device.max_binding_bytes ? 1U : 0U;
            }
        }
        return count;
    }

    RecordingLoader gl_{shared_context().loader()};
    Sorter sorter_;
    CaseRunner runner_;
};

Case changed(Case c, const std::function<void(Case&)>& change) {
    change(c);
    return c;
}

/// One case of each feature that needs its arrays to fit a binding.
std::vector<Case> single_binding_cases(std::uint64_t count, std::uint64_t offset = 0) {
    std::vector<Case> cases;
    for (const char* options :
         {"--values 12", "--values 4 --segments mixed", "--values 4 --outputs both --limit 100",
          "--records ivec2", "--depth --cull frustum"})
        cases.emplace_back(case_from(options, count)).offset = offset;
    return cases;
}

} // namespace

TEST_CASE_METHOD(GpuTest, "a limit of 4 groups a dispatch is respected", "[limits]") {
    LimitedSorter sorter(GENERATE(from_range(offered_paths())),
                         [](Device& device) { device.max_groups = 4; });
    const std::uint64_t tile = sorter.runner().size_boundaries(pairs_case(0)).at(0);
    sorter.check(pairs_case(5 * tile + 1));

    const Case pairs = pairs_case(50'001);
    sorter.check(pairs);
    sorter.check(pairs_case(needs_passes));
    sorter.check(changed(pairs, [](Case& c) { c.cap = needs_passes; }));
    sorter.check(changed(pairs, [](Case& c) { c.segments = {support::SegmentLayout::fixed, 300, {}}; }));
    for (const Case& c : single_binding_cases(pairs.count, pairs.offset)) {
        sorter.check(c);
    }
}

TEST_CASE_METHOD(GpuTest, "arrays larger than a binding are sorted through windows", "[limits]") {
    const std::uint64_t binding = GENERATE(64U << 10, (256U << 10) - 4);
    CAPTURE(binding);
    LimitedSorter sorter(GENERATE(from_range(offered_paths())), [=](Device& device) {
        device.max_binding_bytes = binding;
        device.binding_alignment = 256;
    });
    const std::uint64_t fits = binding / 4;
    Case pairs = pairs_case(2 * fits + 1'001);
    pairs.offset = 252;
    pairs.end_bit = 24;
    sorter.check(pairs);
    if (binding > 64U << 10) return;

    for (const std::uint64_t count : {fits - 64, fits - 63, fits, fits + 1, 2 * fits}) {
        sorter.check(changed(pairs_case(count), [](Case& c) { c.exact_buffers = true; }));
        sorter.check(changed(pairs, [=](Case& c) { c.count = count; }));
    }
    for (const auto distribution :
         {Distribution::all_equal, Distribution::decreasing, Distribution::two_values}) {
        sorter.check(changed(pairs, [=](Case& c) { c.distribution = distribution; }));
    }
    for (const std::uint64_t count : {std::uint64_t{0}, std::uint64_t{100}, fits + 7, 9 * fits}) {
        sorter.check(changed(pairs, [=](Case& c) {
            c.cap = c.count;
            c.count = count;
        }));
    }
    sorter.check(changed(pairs, [](Case& c) { c.value_size = 0; }));
    sorter.check(changed(pairs, [](Case& c) { c.write_indices = true; }));
    sorter.check(changed(pairs, [](Case& c) {
        c.write_indices = true;
        c.end_bit = 0;
    }));
    sorter.check(changed(pairs, [=](Case& c) {
        c.key_type = KeyType::i64;
        c.order = Order::descending;
        c.begin_bit = 27;
        c.end_bit = 64;
        c.count = fits + 3;
        c.cap = fits + 5'000;
        c.own_scratch = true;
    }));
}

TEST_CASE_METHOD(GpuTest, "so are positions, narrow keys, separate outputs and sums", "[limits]") {
    LimitedSorter sorter(Path::automatic, [](Device& device) {
        device.max_binding_bytes = 1 << 20;
        device.binding_alignment = 256;
    });
    const auto check = [&](const std::string& options, std::uint64_t count,
                           std::optional<std::uint64_t> cap) {
        Case c = case_from(options + " --offset 252", count);
        c.cap = cap;
        sorter.check(c);
    };
    check("--depth --stride 244", 9'001, {});
    check("--depth --stride 244 --cull frustum --objects 3 --radii", 9'001, 20'000);
    check("--depth --stride 244 --index-list", 9'001, {});
    check("--depth --stride 244 --index-list --cull frustum --objects 3 --radii", 9'001, 20'000);
    // The gathered corners need windows too, and the vertices' windows begin within words.
    check("--depth --stride 46 --position-format f16 --index-list --primitive triangles --in-place", 50'001,
          {});
    check("--scan", 270'001, 530'000);
    check("--key i8 --values 4 --outputs both", 270'001, {});
}

TEST_CASE_METHOD(GpuTest, "prepare sees that a list's vertices exceed a binding", "[limits]") {
    LimitedSorter limited(Path::automatic, [](Device& device) { device.max_binding_bytes = 1 << 20; });
    Sorter& sorter = limited.runner().sorter();
    constexpr std::size_t stride = 61;
    std::vector<float> vertices(5'000 * stride);
    vertices[2] = -2;
    vertices[4'999 * stride + 2] = -1;
    const Buffer positions(vertices);
    const Buffer list(Words{4'999, 0});
    const Buffer indices(Words(2));
    DepthSortDesc desc;
    desc.positions = positions.ref();
    desc.position_stride = 4 * stride;
    desc.input_indices = list.ref();
    desc.indices = indices.ref();
    desc.count = 2;
    const Buffer scratch(value_of(sorter.scratch_size(desc)));
    desc.scratch = scratch.ref();
    REQUIRE_OK(sorter.prepare(desc));
    const Info prepared = sorter.info();
    REQUIRE_OK(sorter.sort(desc));
    CHECK(indices.download() == Words{0, 4'999});
    CHECK(sorter.info().programs_compiled == prepared.programs_compiled);
    CHECK(sorter.info().scratch_bytes == prepared.scratch_bytes);
}

TEST_CASE_METHOD(GpuTest, "what must fit a binding sorts up to max_count, and is refused past it",
                 "[limits]") {
    LimitedSorter sorter(Path::automatic, [](Device& device) {
        device.max_binding_bytes = 256 << 10;
        device.binding_alignment = 256;
    });
    for (Case c : single_binding_cases(0)) {
        c.count = value_of(sorter.runner().max_count(c));
        CHECK(c.count > 10'000);
        sorter.check(c);

        ++c.count;
        const support::Workload work = make_workload(c);
        const Status refusal = sorter.runner().load(work);
        CHECK(refusal.code() == StatusCode::too_large);
        CHECK_THAT(refusal.message(),
                   contains(std::to_string(c.count)) && contains(std::to_string(c.count - 1)));
    }
}

TEST_CASE_METHOD(GpuTest, "a device at OpenGL's minimum limits, without subgroups, sorts all", "[limits]") {
    LimitedSorter sorter(Path::automatic, [](Device& device) { device = Device{}; });
    CHECK(sorter.runner().sorter().info().path == Path::portable);
    for (const std::uint64_t offset : {4U, 252U}) {
        Case pairs = pairs_case(offset == 4 ? 100 : 20'000);
        pairs.offset = offset;
        sorter.check(pairs);
        for (const Case& c : single_binding_cases(pairs.count, pairs.offset)) {
            sorter.check(c);
        }
    }
}

} // namespace glsort::test
