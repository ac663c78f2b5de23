#include <fmt/core.h>

#include <random>

#include "platform/process.h"

namespace mote {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
    std::random_device random;
    do {
        path = fs::temp_directory_path() / fmt::format("mote-{:08x}{:08x}", random(), random());
    } while (!fs::create_directory(path));
    fs::permissions(path, fs::perms::owner_all);
}

ScratchFolder::~ScratchFolder() {
    std::error_code left_behind;
    fs::remove_all(path, left_behind);
}

}  // namespace mote
