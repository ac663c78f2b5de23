#pragma once

#include <list>
#include <map>

#include "asset/mesh.h"
#include "render/sheet.h"

namespace mote {

struct GpuMesh {
    explicit GpuMesh(const Mesh& mesh);

    GlBuffer vertices;
    GlVertexArray array;
    GLsizei count;
};

/// Uploads each asset when it is first drawn, and forgets it once nobody else holds it.
/// Uploading changes the bindings of the active texture unit and the vertex array.
class GpuAssets {
public:
    const Sheet& sheet(const std::shared_ptr<const Flipbook>& flipbook, bool mipmaps, Filter filter);
    const GpuMesh& mesh(const std::shared_ptr<const Mesh>& mesh);
    GLuint gradient(const Track& colors);
    void forget_unused();

private:
    template <class Asset, class Uploaded>
    struct Held {
        std::weak_ptr<const Asset> source;
        Uploaded uploaded;
    };

    std::map<std::tuple<const Flipbook*, bool, Filter>, Held<Flipbook, Sheet>> sheets_;
    std::map<const Mesh*, Held<Mesh, GpuMesh>> meshes_;
    std::list<std::pair<Track, GlTexture>> gradients_;
};

}  // namespace mote
