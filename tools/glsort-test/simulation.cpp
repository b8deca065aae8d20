#include "simulation.hpp"

#include "common/gl/context.hpp"
#include "common/io/input_error.hpp"
#include "simulator/chips.hpp"
#include "simulator/client/environment.hpp"

namespace glsort::tool {

void simulate(const std::string& chip) {
    try {
        simulator::continue_on(chip);
    } catch (const std::invalid_argument& expected) {
        refuse_value("--simulate", chip, expected.what());
    } catch (const simulator::Unavailable& error) {
        throw support::NoDeviceError(std::string("--simulate: ") + error.what());
    }
}

bool is_simulating() {
    return !simulator::simulated_chip().empty();
}

std::string simulate_arguments() {
    return is_simulating() ? " --simulate " + simulator::simulated_chip() : "";
}

std::string software_note(const std::string& renderer) {
    return simulator::is_simulated(renderer) ? "This GPU is simulated on the CPU: it has no times."
                                             : "This is a software renderer: its times are the CPU's.";
}

bool is_affordable(std::uint64_t count, bool is_awkward) {
    return !is_simulating() || count <= (is_awkward ? 1U << 17 : 1U << 21);
}

} // namespace glsort::tool
