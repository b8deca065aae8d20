#include "variants.hpp"

#include "message.hpp"
#include "plan/planner.hpp"
#include "shader/files.hpp"
#include "shader/record_decoder.hpp"
#include "shader/source.hpp"

#include <glad/gl.h>

#include <stdexcept>

namespace glsort::compile {
namespace {

using namespace detail;

/// Those that move in every pass, and one that is sorted by index.
constexpr std::array<std::uint32_t, 5> record_words{1, 2, 3, 4, 8};

/// Orders records by their first word and then their last. Its id is its number of words.
ComparatorSource comparator_of(std::uint64_t words) {
    const Member member{".parts[0]", GL_UNSIGNED_INT, 0, static_cast<std::uint32_t>(words), 4};
    return {concat("struct Record { uint parts[", words, "]; };\n", "bool less(Record a, Record b) {\n",
                   "    return a.parts[0] != b.parts[0] ? a.parts[0] < b.parts[0] : a.parts[", words - 1,
                   "] < b.parts[", words - 1, "];\n}\n"),
            record_decoder({member})};
}

std::vector<Request> every_kind_of_sort() {
    std::vector<Request> requests;
    const auto add = [&requests](Result<Request> request) {
        if (!request) throw std::logic_error(request.message());
        requests.push_back(*std::move(request));
    };
    for (const KeyType type : {KeyType::u32, KeyType::u64}) {
        for (const std::uint32_t value_size : {0U, 4U, 8U}) {
            SortDesc desc;
            desc.keys = desc.count_buffer = future_buffer;
            desc.count = 0;
            desc.key_type = type;
            if (value_size != 0) {
                desc.values = future_buffer;
                desc.value_size = value_size;
            }
            add(make_request(desc));
            desc.segment_offsets = future_buffer;
            desc.segment_count = 1000;
            add(make_request(desc));
        }
    }
    for (const std::uint32_t words : record_words) {
        RecordSortDesc desc;
        desc.records = future_buffer;
        desc.count = 0;
        add(make_request(desc, {words, words}));
    }
    DepthSortDesc desc;
    desc.positions = desc.indices = desc.visible_count = future_buffer;
    desc.count = 0;
    desc.culling = Culling::frustum;
    add(make_request(desc));
    return requests;
}

std::vector<Kernel> kernels_for(const Device& device, const TuningEditor& edit_tuning) {
    // The engine builds these two by itself.
    std::vector<Kernel> kernels{plain_kernel(Shader::record_layout)};
    kernels.back().comparator = record_words.back();
    std::vector<Path> paths{Path::portable};
    if (device.subgroup_api != SubgroupApi::none) {
        kernels.push_back(plain_kernel(Shader::probe));
        kernels.back().ranking = Ranking::ballots;
        paths = {Path::portable, Path::subgroup, Path::onesweep};
    }
    const auto add = [&kernels](const std::vector<Kernel>& more) {
        for (const Kernel& kernel : more) {
            if (std::find(kernels.begin(), kernels.end(), kernel) == kernels.end()) kernels.push_back(kernel);
        }
    };
    for (const Path path : paths) {
        Planner planner{device, path};
        planner.edit_tuning = &edit_tuning;
        for (Request& request : every_kind_of_sort()) {
            request.count = planner.max_count(request);
            const Needs needs = planner.needs(request);
            add(needs.kernels);
            for (const Variant variant : needs.variants)
                add(planner.kernels_of(variant));
        }
    }
    return kernels;
}

std::string name_of(const Kernel& kernel) {
    constexpr std::array rankings{"", " ballots", " atomics"};
    return concat(file_of(kernel.shader), " ", kernel.shape.group_size, "x", kernel.shape.items,
                  " words=", kernel.words, kernel.has_values ? " values" : "",
                  kernel.by_index ? " by-index" : "", kernel.segmented ? " segments" : "",
                  rankings.at(static_cast<std::size_t>(kernel.ranking)));
}

void require_every_file(const std::vector<Kernel>& kernels) {
    for (const ShaderFile& file : shader_files()) {
        const auto uses_file = [&file](const Kernel& kernel) { return file.name == file_of(kernel.shader); };
        if (file.name.find(".comp") != std::string_view::npos &&
            std::none_of(kernels.begin(), kernels.end(), uses_file)) {
            throw std::logic_error(concat("no kind of sort in tests/compile/variants.cpp uses ", file.name));
        }
    }
}

} // namespace

std::vector<ShaderVariant> variants_for(const Device& device, const TuningEditor& edit_tuning) {
    const std::vector<Kernel> kernels = kernels_for(device, edit_tuning);
    if (device.vendor == Vendor::nvidia) require_every_file(kernels);
    std::vector<ShaderVariant> variants;
    for (const Kernel& kernel : kernels) {
        const ComparatorSource comparator =
            kernel.comparator != 0 ? comparator_of(kernel.comparator) : ComparatorSource{};
        variants.push_back({name_of(kernel),
                            kernel_source(kernel, device, kernel.comparator != 0 ? &comparator : nullptr),
                            kernel.words == 1});
    }
    return variants;
}

std::string spilling_shader() {
    constexpr int values = 300;
    std::string loads;
    std::string stores;
    for (int i = 0; i < values; ++i) {
        loads += concat("uint v", i, " = atomicAdd(words[at + ", i, "u], 1u);\n");
        stores += concat("words[at + ", i, "u] = v", i, ";\n");
    }
    return "#version 450\nlayout(local_size_x = 256) in;\n"
           "layout(std430, binding = 0) buffer Block { uint words[]; };\n"
           "void main() {\nuint at = gl_LocalInvocationIndex * 1024u;\n" +
           loads + "memoryBarrierBuffer();\nbarrier();\n" + stores + "}\n";
}

} // namespace glsort::compile
