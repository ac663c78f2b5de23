#include "editor/ui/probe.h"

#include <imgui.h>

#include <fstream>

#include "asset/files.h"
#include "effect/json.h"
#include "platform/system.h"

namespace mote {
namespace {

const Path& probe_file() {
    static const Path file = path_in_environment("MOTE_PROBE");
    return file;
}

Json& notes() {
    static Json json = Json::object();
    return json;
}

}  // namespace

void probe(std::string_view name) {
    if (probe_file().empty()) return;
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImVec2 middle((low.x + high.x) / 2, (low.y + high.y) / 2);
    if (ImGui::IsRectVisible(middle, middle)) probe(name, {low.x, low.y}, {high.x, high.y});
}

void probe(std::string_view name, glm::vec2 low, glm::vec2 high) {
    if (!probe_file().empty()) notes()[name] = {low.x, low.y, high.x, high.y};
}

void probe_value(std::string_view name, double value) {
    if (!probe_file().empty()) notes()[name] = value;
}

void finish_probe() {
    if (probe_file().empty()) return;
    const Path draft = Path(probe_file()) += ".part";
    std::ofstream(draft) << std::exchange(notes(), Json::object()).dump(-1, ' ', false, Json::error_handler_t::replace);
    std::error_code unwritable;
    std::filesystem::rename(draft, probe_file(), unwritable);
}

}  // namespace mote
