#pragma once

#include "editor/viewport/gizmo.h"
#include "editor/viewport/thinning.h"
#include "render/canvas.h"

namespace mote {

class Viewport {
public:
    void draw(Workbench& bench, glm::vec2 size);

private:
    void paint(Workbench& bench, glm::ivec2 size);
    void draw_paths(Workbench& bench, const Lens& lens);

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
void draw_viewport_tools(Workbench& bench);
/// Problems and questions about the present effect, over the viewport's corner.
void draw_banners(Workbench& bench, glm::vec2 corner, float width);

}  // namespace mote
