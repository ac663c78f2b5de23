#pragma once

#include "editor/viewport/gizmo.h"
#include "editor/viewport/thinning.h"
#include "editor/workbench/documents.h"
#include "editor/workbench/playback.h"
#include "editor/workbench/studio.h"
#include "picture/canvas.h"

namespace mote {

class Viewport {
public:
    Viewport(Studio& studio, Playback& playback, const Settings& settings, const Modes& modes)
        : studio_(studio), playback_(playback), settings_(settings), modes_(modes) {}

    /// `overlay` draws over its top left corner, within a width.
    void draw(Tab& tab, glm::vec2 size, const std::function<void(glm::vec2, float)>& overlay);

private:
    void paint(Tab& tab, glm::ivec2 size);
    void draw_paths(const Tab& tab, const Lens& lens);
    void draw_readout(const Tab& tab, glm::vec2 low, glm::vec2 high) const;

    Studio& studio_;
    Playback& playback_;
    const Settings& settings_;
    const Modes& modes_;
    Canvas canvas_;
    Thinning thinning_;
    Gizmo gizmo_;
    GlObject<GlKind::Query> timer_;
    bool timing_ = false;
    /// What the canvas shows. While none of it changes, nothing is drawn again.
    std::tuple<std::uint64_t, Camera, glm::ivec2, Settings, bool, bool, std::size_t> painted_;
    std::pair<std::shared_ptr<const Plan>, std::size_t> traced_;
    std::vector<std::vector<glm::dvec3>> paths_;
};

/// The row of tools above the viewport.
void draw_viewport_tools(Tab& tab, Settings& settings, Modes& modes, Prompts& prompts, AssetCache& assets);
/// Problems and questions about the present effect, over the viewport's corner.
void draw_banners(Documents& documents, Prompts& prompts, const Player::Frame* frame, glm::vec2 corner, float width);

}  // namespace mote
