#include "picture/renderer.h"

#include <bit>

namespace mote {

Result<void> Renderer::draw(std::span<const Batch> batches, const View& view, std::uint32_t flags,
                            const std::optional<Lights>& lights) {
    std::erase_if(meshes_, [](const auto& entry) { return entry.first.expired(); });
    Screen screen(std::bit_cast<mote_camera>(view), flags);
    screen.takes_depth = true;
    if (!outlines) screen.target.height = 0;
    std::string problem = gl_.draw(list_.fill(batches, view, true, screen.target, lights), screen);
    return problem.empty() ? Result<void>() : failure(std::move(problem));
}

void Renderer::bind_mesh(const std::shared_ptr<const Mesh>& mesh) {
    const auto [entry, is_new] = meshes_.try_emplace(mesh);
    glBindVertexArray(entry->second.array);
    if (!is_new) return;
    glBindBuffer(GL_ARRAY_BUFFER, entry->second.vertices);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(mesh->vertices.size() * sizeof(MeshVertex)),
                 mesh->vertices.data(), GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(MeshVertex), nullptr);
}

}  // namespace mote
