#pragma once

#include <map>

#include "asset/flipbook.h"
#include "asset/mesh.h"
#include "effect/effect.h"

namespace mote {

/// What one emitter's files hold. Each is null if the emitter does not use it, or if a mesh could not be read.
struct EmitterAssets {
    std::shared_ptr<const Flipbook> sprites;  ///< Never null.
    std::shared_ptr<const Flipbook> motion_vectors{};
    std::shared_ptr<const Flipbook> mask{};
    std::shared_ptr<const Flipbook> trail{};
    std::shared_ptr<const Flipbook> shape_image{};
    std::shared_ptr<const Mesh> shape_mesh{};
    std::vector<std::shared_ptr<const Mesh>> meshes{};  ///< That its particles pick from.
    std::shared_ptr<const Flipbook> normal_map{}, positive{}, negative{};
    /// By their paths, and by whether they are data, which is not premultiplied.
    std::map<std::pair<std::string, bool>, std::shared_ptr<const Flipbook>> layer_images{};

    /// Of the largest of `meshes`.
    [[nodiscard]] std::size_t most_triangles() const {
        std::size_t most = 0;
        for (const auto& mesh : meshes) most = std::max(most, mesh->triangles());
        return most;
    }
    bool operator==(const EmitterAssets&) const = default;
};

struct NestedPreset;

/// In the order of the effect's emitters, colliders and nested effects.
struct Assets {
    std::vector<EmitterAssets> emitters;
    std::vector<std::shared_ptr<const Mesh>> colliders;

    std::vector<std::shared_ptr<const NestedPreset>> nested{};  ///< Each is null if it could not be read.

    bool operator==(const Assets&) const = default;
};

/// As the variant that its parent asks for.
struct NestedPreset {
    Effect effect;
    Assets assets;
};

}  // namespace mote
