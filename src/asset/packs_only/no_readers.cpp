// In a runtime that reads only packs, these stand where the other formats' readers would.
#include "asset/atlas.h"
#include "asset/embedded.h"
#include "asset/mesh.h"

namespace mote {

Result<Atlas> load_atlas(const Path& path, const Files& /*files*/) {
    return failure(text_of(path) + ": this build of Mote reads only packs");
}

Result<Mesh> load_mesh(const Path& /*path*/, const Files& /*files*/) {
    return failure("this build of Mote reads only packs");
}

EmbeddedFiles embedded_textures() {
    return {};
}

}  // namespace mote
