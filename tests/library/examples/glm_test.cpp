#include <glsort/glm.hpp>

#include "support/catch.hpp"

#include <glm/gtc/matrix_transform.hpp>

TEST_CASE("glm's matrices arrive column by column") {
    glm::mat4 model_view(1);
    model_view[3] = {5, 6, 7, 1};
    glm::dmat4 projection(2);
    projection[2][3] = -1;

    glsort::DepthSortDesc desc;
    glsort::set_camera(desc, model_view);
    CHECK(desc.model_view == glsort::Matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1});
    CHECK(desc.projection == glsort::identity_matrix);

    glsort::set_camera(desc, glm::dmat4(1), projection);
    CHECK(desc.model_view == glsort::identity_matrix);
    CHECK(desc.projection == glsort::Matrix{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, -1, 0, 0, 0, 2});
}

TEST_CASE("a perspective projection sets the direction of view, and an orthographic one leaves it") {
    glsort::DepthSortDesc desc;
    glsort::set_camera(desc, glm::mat4(1), glm::perspectiveLH_ZO(1.0F, 1.0F, 0.1F, 10.0F));
    CHECK(desc.forward == glsort::Forward::positive_z);
    glsort::set_camera(desc, glm::mat4(1), glm::ortho(-1.0F, 1.0F, -1.0F, 1.0F));
    CHECK(desc.forward == glsort::Forward::positive_z);
    glsort::set_camera(desc, glm::mat4(1), glm::infinitePerspective(1.0F, 1.0F, 0.1F));
    CHECK(desc.forward == glsort::Forward::negative_z);
}
