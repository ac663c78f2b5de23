#pragma once

#include <list>
#include <map>

#include "asset/mesh_order.h"
#include "render/sheet.h"

namespace mote {

struct GpuMesh {
    /// With an order, each triangle comes twice, with a plane: it is to be drawn only if the camera is before that.
    GpuMesh(const Mesh& mesh, const std::vector<OrderedTriangle>* order);

    GlBuffer vertices, planes;
    GlVertexArray array;
    GLsizei count;
};

/// Uploads each asset when it is first drawn, and forgets it once nobody else holds it.
/// Uploading changes the bindings of the active texture unit and the vertex array.
class GpuAssets {
public:
    const Sheet& sheet(const std::shared_ptr<const Flipbook>& flipbook, bool mipmaps, Filter filter);
    const GpuMesh& mesh(const std::shared_ptr<const Mesh>& mesh, const std::vector<OrderedTriangle>* order = nullptr);
    GLuint gradient(const Track& colors);
    void forget_unused();

private:
    template <class Asset, class Uploaded>
    struct Held {
        std::weak_ptr<const Asset> source;
        Uploaded uploaded;
    };

    std::map<std::tuple<const Flipbook*, bool, Filter>, Held<Flipbook, Sheet>> sheets_;
    std::map<std::pair<const Mesh*, bool>, Held<Mesh, GpuMesh>> meshes_;
    std::list<std::pair<Track, GlTexture>> gradients_;
};

}  // namespace mote
