#include "trace/models/vertex_model.hpp"

#include "common/cases/operations/depth.hpp"

namespace glsort::tool {

void check_gathered_vertices(const support::Workload& work, const Snapshot& snapshot, StageLog& log) {
    using support::Words;
    const support::Mesh mesh = make_mesh(work.spec);
    const bool is_narrow = snapshot.step.pass == 0 && !mesh.stored_positions.empty();
    const std::array<const Words*, 3> attributes{is_narrow ? &mesh.stored_positions : &mesh.positions,
                                                 &mesh.transform_indices, &mesh.radii};
    const Words& attribute = *attributes.at(static_cast<std::size_t>(snapshot.step.pass));
    const std::uint32_t numbers = snapshot.step.pass == 0 ? 3 : 1;
    const std::uint32_t words = parameter_of(snapshot.step, "words");

    // A corner without a vertex gets nothing, and the fourth half word of a narrow position is unused.
    Words gathered = snapshot.read("target", mesh.corners.size() * words);
    if (is_narrow) gathered = support::unpacked(gathered, 16, 2 * gathered.size());
    Words expected;
    Words found;
    for (std::size_t corner = 0; corner < mesh.corners.size(); ++corner) {
        const std::size_t first = std::size_t{mesh.corners[corner]} * numbers;
        for (std::size_t i = 0; i < numbers && first < attribute.size(); ++i) {
            expected.push_back(attribute[first + i]);
            found.push_back(gathered[corner * (is_narrow ? 4 : numbers) + i]);
        }
    }
    log.open({"gather vertices", snapshot.step.pass});
    log.check({"vertices", Keep::digests, numbers}, expected, found);
}

} // namespace glsort::tool
