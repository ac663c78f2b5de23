#include "picture/props.h"

#include <algorithm>
#include "effect/maths.h"

namespace mote {
namespace {

/// A sheet of quads. `point` takes two shares from 0 to 1.
template <class Point>
void add_sheet(Mesh& mesh, int pieces, const Point& point) {
    for (int i = 0; i < pieces * pieces; ++i) {
        for (const int corner : {0, 1, 2, 2, 1, 3})
            mesh.vertices.push_back({point((glm::dvec2(i % pieces, i / pieces) + glm::dvec2(corner & 1, corner >> 1)) /
                                           static_cast<double>(pieces))});
    }
}

/// In the xz plane, with its front up.
const std::shared_ptr<const Mesh>& unit_square() {
    static const auto square = [] {
        Mesh mesh;
        add_sheet(mesh, 8, [](glm::dvec2 at) { return glm::vec3(at.x - 0.5, 0, 0.5 - at.y); });
        return std::make_shared<const Mesh>(mesh);
    }();
    return square;
}

glm::mat4 model_of(const glm::dmat3& turn, const glm::dvec3& size, const glm::dvec3& center) {
    return {glm::vec4(turn[0] * size.x, 0), glm::vec4(turn[1] * size.y, 0), glm::vec4(turn[2] * size.z, 0),
            glm::vec4(center, 1)};
}

glm::mat4 endless(const glm::dmat3& turn, const glm::dvec3& point, const Camera& camera) {
    return model_of(turn, glm::dvec3(camera.extent * 9),
                    camera.center - turn[1] * glm::dot(camera.center - point, turn[1]));
}

}  // namespace

const std::shared_ptr<const Mesh>& unit_cube() {
    static const auto cube = [] {
        Mesh mesh;
        for (int face = 0; face < 6; ++face) {
            add_sheet(mesh, 1, [face](glm::dvec2 at) {
                const glm::dvec3 point = glm::dvec3(at, face % 2) - 0.5;
                return glm::vec3(point[face / 2], point[(face / 2 + 1) % 3], point[(face / 2 + 2) % 3]);
            });
        }
        return std::make_shared<const Mesh>(mesh);
    }();
    return cube;
}

const std::shared_ptr<const Mesh>& unit_sphere() {
    static const auto sphere = [] {
        Mesh mesh;
        add_sheet(mesh, 48, [](glm::dvec2 at) {
            const glm::dvec2 around = unit_circle(at.x) * unit_circle(at.y / 2).y;
            return glm::vec3(around.x, unit_circle(at.y / 2).x, around.y) / 2.0F;
        });
        return std::make_shared<const Mesh>(mesh);
    }();
    return sphere;
}

std::vector<Prop> collider_props(const Plan& plan, const Camera& camera) {
    std::vector<Prop> props;
    for (const Body& body : plan.bodies) {
        if (body.kind == Body::Kind::Plane) {
            props.insert(
                props.begin(),
                {Prop::Kind::Plane, unit_square(), endless(body.turn, body.center, camera), {0.15F, 0.16F, 0.18F, 1}});
        } else if (body.kind == Body::Kind::Mesh) {
            props.push_back({Prop::Kind::Solid, body.bvh->mesh(), model_of(body.turn, body.half_size, body.center)});
        } else if (body.kind != Body::Kind::Nothing) {
            props.push_back({Prop::Kind::Solid, body.kind == Body::Kind::Box ? unit_cube() : unit_sphere(),
                             model_of(body.turn, body.half_size * 2.0, body.center)});
        }
    }
    return props;
}

Prop grid_prop(const Camera& camera, double cell) {
    const glm::dmat3 axes = camera.axes();
    const bool upright = !camera.perspective && camera.pitch == 0 && std::fmod(camera.yaw, 90) == 0;
    return {Prop::Kind::Grid,
            unit_square(),
            endless(upright ? glm::dmat3(axes[0], axes[2], axes[1]) : glm::dmat3(1), glm::dvec3(0), camera),
            {0.6F, 0.62F, 0.68F, 0.3F},
            cell};
}

void draw_props(Renderer& renderer, std::span<const Prop> props, const View& view, bool linear,
                std::span<const Light> lights) {
    Bounds everywhere;
    everywhere.add(glm::vec3(0), 1e17F);
    Lights lamps;
    std::ranges::copy_if(lights, std::back_inserter(lamps),
                         [](const Light& light) { return light.kind == Light::Kind::Point; });
    LightPacker packer;
    const auto packed = packer.pack(lamps, {}, everywhere, linear ? ColorSpace::Linear : ColorSpace::Srgb).subspan(1);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_POLYGON_OFFSET_FILL);
    for (const Prop& prop : props) {
        const bool grid = prop.kind == Prop::Kind::Grid;
        const Shader& shader =
            renderer.shaders.use("prop.vert", "prop.frag",
                                 {{"LINEAR", linear}, {"GRID", grid}, {"ENDLESS", prop.kind == Prop::Kind::Plane}});
        shader.set("view", view.view);
        shader.set("projection", view.projection);
        shader.set("model", prop.model);
        shader.set("color", prop.color);
        shader.set("cell", prop.cell);
        shader.set("lamps", packed);
        shader.set("bare_ground", std::ranges::count(props, Prop::Kind::Plane, &Prop::kind) == 0 ? 1.0 : 0.0);
        shader.set("lamp_count", static_cast<int>(packed.size() / 2));
        glDepthMask(grid ? GL_FALSE : GL_TRUE);
        glPolygonOffset(grid ? -1 : 0, grid ? -2 : 0);
        // From behind, a plane hides nothing, just as it stops nothing.
        prop.kind == Prop::Kind::Plane ? glEnable(GL_CULL_FACE) : glDisable(GL_CULL_FACE);
        renderer.bind_mesh(prop.mesh);
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(prop.mesh->vertices.size()));
    }
    glDisable(GL_CULL_FACE);
}

}  // namespace mote
