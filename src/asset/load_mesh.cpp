#include "asset/mesh.h"

#include <fmt/core.h>

#include "asset/formats/gltf.h"
#include "asset/formats/obj.h"
#include "asset/other_formats.h"

namespace mote {

Result<Mesh> load_mesh(const Path& path, const Files& files) try {
    Result<std::string> bytes = files.read(path);
    if (!bytes) return failure(bytes.error());
    if (bytes->starts_with("\xef\xbb\xbf")) bytes->erase(0, 3);
    const OtherFormat* other = other_format(*bytes);
    const auto read_other = [&](const OtherReaders* readers) { return readers->mesh(*bytes); };
    Result<Mesh> mesh = other != nullptr  ? readers_for(*other, Holds::Mesh).and_then(read_other)
                        : is_gltf(*bytes) ? read_gltf(*bytes, path.parent_path(), files)
                                          : read_obj(*bytes);
    if (!mesh) return mesh;
    if (mesh->vertices.empty()) return failure("no triangles were found; Mote reads OBJ, glTF and FBX");
    if (mesh->triangles() > most_triangles)
        return failure(fmt::format("more than the limit of {} triangles", most_triangles));
    if (const Result<void> checked = check_vertices(*mesh); !checked) return failure(checked.error());
    return mesh;
} catch (const std::bad_alloc&) {
    return failure("there is not enough memory for it");
}

}  // namespace mote
