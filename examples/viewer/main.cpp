// Shows a cloud of translucent discs, culled and depth-sorted on the GPU in every frame.
#include "arguments.hpp"
#include "depth_order.hpp"
#include "image.hpp"
#include "window.hpp"

#include <iomanip>
#include <iostream>
#include <sstream>

namespace viewer {
namespace {

std::vector<Disc> load_discs(const Arguments& arguments) {
    if (arguments.ply_file.empty()) return generate_rings(arguments.points);
    const ply::Cloud cloud = ply::read(arguments.ply_file);
    std::vector<Disc> discs = to_discs(cloud, arguments.up);
    if (discs.empty()) throw ply::Error(arguments.ply_file + ": it has no point with a finite position");
    if (discs.size() < cloud.positions.size()) {
        std::cerr << "glsort-viewer: left out " << cloud.positions.size() - discs.size() << " of "
                  << cloud.positions.size() << " points, whose position or size is not finite\n";
    }
    return discs;
}

class Scene {
public:
    Scene(const std::vector<Disc>& discs, float disc_scale)
        : renderer_(discs, disc_scale), order_(glfwGetProcAddress, renderer_) {}

    void draw(const Controls& controls, int width, int height) {
        const View view = controls.camera.view(width, height);
        if (controls.sorting) {
            order_.update(view);
            renderer_.draw_indirect(view, order_.index_buffer(), order_.command_buffer());
        } else {
            renderer_.draw_unsorted(view);
        }
    }

    std::string title(bool sorting) {
        std::ostringstream text;
        text << "glsort: " << renderer_.count() << " points, " << (sorting ? "sorted" : "unsorted");
        const std::optional<double> time = order_.milliseconds();
        if (sorting && time) text << " in " << std::fixed << std::setprecision(2) << *time << " ms";
        text << " (S switches)";
        return text.str();
    }

private:
    DiscRenderer renderer_;
    DepthOrder order_;
};

void show(const Window& window, Scene& scene) {
    constexpr double seconds_between_titles = 0.25;
    double next_title = 0;
    while (glfwWindowShouldClose(window.handle()) == GLFW_FALSE) {
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window.handle(), &width, &height);
        if (width == 0 || height == 0) {
            glfwWaitEvents();
            continue;
        }
        glViewport(0, 0, width, height);
        scene.draw(window.controls(), width, height);
        glfwSwapBuffers(window.handle());
        if (glfwGetTime() >= next_title) {
            glfwSetWindowTitle(window.handle(), scene.title(window.controls().sorting).c_str());
            next_title = glfwGetTime() + seconds_between_titles;
        }
        glfwPollEvents();
    }
}

void run(const Arguments& arguments) {
    // Before the window, so that a bad file is reported at once, and without a display.
    const std::vector<Disc> discs = load_discs(arguments);
    const bool interactive = arguments.screenshot.empty();
    const Window window(interactive ? arguments.width : 64, interactive ? arguments.height : 64, interactive,
                        {arguments.camera, !arguments.unsorted});
    Scene scene(discs, arguments.disc_scale);
    if (interactive) {
        show(window, scene);
    } else {
        const auto draw = [&] { scene.draw(window.controls(), arguments.width, arguments.height); };
        write_png(capture(arguments.width, arguments.height, draw), arguments.screenshot);
    }
}

int report(const std::exception& error, int status) {
    std::cerr << "glsort-viewer: " << error.what() << '\n';
    return status;
}

} // namespace
} // namespace viewer

int main(int argc, char** argv) {
    using namespace viewer;
    try {
        Arguments arguments;
        if (const std::optional<int> status = parse_arguments(argc, argv, arguments)) return *status;
        run(arguments);
        return 0;
    } catch (const ply::Error& error) {
        return report(error, exit_bad_input);
    } catch (const NoDeviceError& error) {
        return report(error, exit_no_device);
    } catch (const std::exception& error) {
        return report(error, exit_failed);
    }
}
