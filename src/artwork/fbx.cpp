// Assimp reads the file. Its releases differ in what they do about units and axes, so those are settled here.
#include <assimp/config.h>
#include <assimp/scene.h>
#include <fmt/core.h>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "artwork/artwork.h"
#include "asset/polygon.h"
#include "effect/text.h"

namespace mote {
namespace {

template <class Number>
double fbx_setting(const aiScene& scene, const char* key, double otherwise) {
    Number value = 0;
    return scene.mMetaData != nullptr && scene.mMetaData->Get(key, value) ? value : otherwise;
}

glm::dmat4 to_metres_with_y_up(const aiScene& scene) {
    const double metres =
        fbx_setting<float>(scene, "UnitScaleFactor", fbx_setting<double>(scene, "UnitScaleFactor", 1)) / 100;
    glm::dmat3 axes(0);
    for (int own = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const auto theirs = static_cast<int>(fbx_setting<std::int32_t>(scene, name.c_str(), own));
        axes[std::clamp(theirs, 0, 2)][own++] =
            fbx_setting<std::int32_t>(scene, (name + "Sign").c_str(), 1) < 0 ? -1 : 1;
    }
    return (glm::determinant(axes) == 0 ? glm::dmat3(1) : axes) * metres;
}

MeshVertex fbx_vertex(const aiMesh& part, unsigned index, const glm::dmat4& place, const glm::dmat3& turn) {
    const auto of = [index](const aiVector3D* list) { return glm::dvec3(list[index].x, list[index].y, list[index].z); };
    MeshVertex vertex{place * glm::dvec4(of(part.mVertices), 1), glm::vec2(0.5F)};
    if (part.HasTextureCoords(0)) vertex.uv = {of(part.mTextureCoords[0]).x, 1 - of(part.mTextureCoords[0]).y};
    if (part.HasNormals()) vertex.normal = packed_normal(turn * of(part.mNormals));
    for (unsigned i = 0; part.HasVertexColors(0) && i < 4; ++i) {
        const float share = part.mColors[0][index][i];
        vertex.color[static_cast<int>(i)] =
            static_cast<std::uint8_t>(share > 0 ? std::lround(std::min(share, 1.0F) * 255) : 0);
    }
    return vertex;
}

Result<void> add_fbx_part(const aiMesh& part, const glm::dmat4& place, Mesh& mesh) {
    constexpr unsigned most_corners = 1000;
    const glm::dmat3 turn = glm::transpose(glm::inverse(glm::dmat3(place)));
    std::vector<MeshVertex> corners;
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (face.mNumIndices > most_corners) return failure("its faces have too many corners; triangulate it");
        corners.clear();
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= part.mNumVertices) return failure("a face uses a vertex that is not there");
            corners.push_back(fbx_vertex(part, index, place, turn));
        }
        if (glm::determinant(turn) < 0) std::ranges::reverse(corners);
        add_polygon(corners, mesh);
        if (mesh.triangles() > most_triangles)
            return failure(fmt::format("more than the limit of {} triangles", most_triangles));
    }
    return {};
}

}  // namespace

Result<Mesh> read_fbx(std::string_view bytes) {
    Assimp::Importer importer;
    for (const char* unwanted :
         {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
          AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS})
        importer.SetPropertyBool(unwanted, false);
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, "fbx");
    if (scene == nullptr || scene->mRootNode == nullptr)
        return failure(fmt::format("the FBX file cannot be read: {}", valid_utf8(importer.GetErrorString())));

    Mesh mesh;
    for (std::vector waiting{std::pair(scene->mRootNode, to_metres_with_y_up(*scene))}; !waiting.empty();) {
        const auto [node, place] = waiting.back();
        waiting.pop_back();
        for (const unsigned part : std::span(node->mMeshes, node->mNumMeshes)) {
            if (const Result<void> added = add_fbx_part(*scene->mMeshes[part], place, mesh); !added)
                return failure(added.error());
        }
        for (aiNode* child : std::span(node->mChildren, node->mNumChildren))
            waiting.emplace_back(child, place * glm::dmat4(glm::transpose(glm::make_mat4(&child->mTransformation.a1))));
    }
    return mesh;
}

}  // namespace mote
