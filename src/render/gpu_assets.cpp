#include "render/gpu_assets.h"

#include <algorithm>

namespace mote {

namespace {

template <class Item>
void upload_array(GLuint buffer, const std::vector<Item>& items) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), GL_STATIC_DRAW);
}

}  // namespace

GpuMesh::GpuMesh(const Mesh& mesh, const std::vector<OrderedTriangle>* order)
    : count(static_cast<GLsizei>(mesh.vertices.size() * (order != nullptr ? 2 : 1))) {
    glBindVertexArray(array);
    std::vector<MeshVertex> ordered;
    if (order != nullptr) {
        std::vector<glm::vec4> sides;
        const auto add = [&](const OrderedTriangle& triangle, float side) {
            for (std::size_t corner = 0; corner < 3; ++corner)
                ordered.push_back(mesh.vertices[triangle.first_vertex + corner]);
            sides.insert(sides.end(), 3, triangle.plane * side);
        };
        for (auto triangle = order->rbegin(); triangle != order->rend(); ++triangle) add(*triangle, -1);
        for (const OrderedTriangle& triangle : *order) add(triangle, 1);
        upload_array(planes, sides);
        vertex_attribute(2, 4, GL_FLOAT, sizeof(glm::vec4), 0);
    }
    upload_array(vertices, order != nullptr ? ordered : mesh.vertices);
    vertex_attribute(0, 3, GL_FLOAT, sizeof(MeshVertex), offsetof(MeshVertex, position));
    vertex_attribute(1, 2, GL_FLOAT, sizeof(MeshVertex), offsetof(MeshVertex, uv));
}

const Sheet& GpuAssets::sheet(const std::shared_ptr<const Flipbook>& flipbook, bool mipmaps, Filter filter) {
    const std::tuple key(flipbook.get(), mipmaps, filter);
    // An entry whose source has gone may be at the address of a new one.
    if (const auto found = sheets_.find(key); found != sheets_.end() && !found->second.source.expired())
        return found->second.uploaded;
    return sheets_.insert_or_assign(key, Held<Flipbook, Sheet>{flipbook, Sheet(*flipbook, mipmaps, filter)})
        .first->second.uploaded;
}

const GpuMesh& GpuAssets::mesh(const std::shared_ptr<const Mesh>& mesh, const std::vector<OrderedTriangle>* order) {
    const std::pair key(mesh.get(), order != nullptr);
    if (const auto found = meshes_.find(key); found != meshes_.end() && !found->second.source.expired())
        return found->second.uploaded;
    return meshes_.insert_or_assign(key, Held<Mesh, GpuMesh>{mesh, GpuMesh(*mesh, order)}).first->second.uploaded;
}

GLuint GpuAssets::gradient(const Track& colors) {
    if (const auto found = std::ranges::find(gradients_, colors, &std::pair<Track, GlTexture>::first);
        found != gradients_.end())
        return found->second;
    constexpr std::size_t most_gradients = 64;
    if (gradients_.size() == most_gradients) gradients_.pop_back();
    Image strip = Image::filled(256, 1);
    for (int x = 0; x < strip.width; ++x) strip.at(x, 0) = glm::clamp(colors.at(x / 255.0), 0.0, 1.0) * 255.0 + 0.5;
    return gradients_.emplace_front(colors, upload_image(strip)).second;
}

void GpuAssets::forget_unused() {
    const auto unused = [](const auto& entry) { return entry.second.source.expired(); };
    std::erase_if(sheets_, unused);
    std::erase_if(meshes_, unused);
}

}  // namespace mote
