#include "editor/model/view_memory.h"

#include <fmt/format.h>

#include "asset/preset_file.h"
#include "effect/preset.h"
#include "effect/text.h"
#include "platform/system.h"

namespace mote {
namespace {

Path view_file(const Tab& tab) {
    return state_folder() / "views" / fmt::format("{:016x}.json", stable_hash(text_of(real_path(tab.document.path()))));
}

Fields view_rows(Tab& tab) {
    Camera& camera = tab.camera;
    return {{"center", &camera.center},
            {.key = "extent", .value = &camera.extent, .range = {1e-3, 1e6}},
            {"yaw", &camera.yaw},
            {.key = "pitch", .value = &camera.pitch, .range = {-90, 90}},
            {"perspective", &camera.perspective},
            {"flat", &tab.flat}};
}

}  // namespace

void remember_view(Tab& tab) {
    if (tab.document.path().empty() || !tab.framed) return;
    const std::string text = write_fields(view_rows(tab));
    if (std::exchange(tab.remembered_view, text) == text) return;
    std::error_code only_forgotten;
    std::filesystem::create_directories(view_file(tab).parent_path(), only_forgotten);
    static_cast<void>(write_file(view_file(tab), text));
}

void recall_view(Tab& tab) {
    Diagnostics diagnostics;
    const Result<std::string> text = read_file(view_file(tab));
    tab.framed = text && read_fields(*text, view_rows(tab), diagnostics) > 0 && !diagnostics.has_errors();
}

}  // namespace mote
