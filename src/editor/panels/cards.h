#pragma once

#include "editor/model/catalog.h"
#include "editor/panels/preview.h"
#include "editor/workbench/studio.h"

namespace mote {

/// Draws catalog items as pictures that play under the pointer. Stills are kept on disk, by what they are made from.
class Cards {
public:
    explicit Cards(Studio& studio);

    /// Fills the window's width, and goes through only the rows that are in view. `draw_item` must draw `size`.
    static void draw_grid(std::size_t count, float least_width,
                          const std::function<void(std::size_t, glm::vec2 size)>& draw_item);
    /// The picture is the last item afterwards. Returns whether it was clicked.
    bool draw(const CatalogItem& item, glm::vec2 size, float room_after_name = 0);

private:
    struct Still {
        std::shared_ptr<const Image> image;  ///< Null if the file cannot be read.
        std::string problem;
        std::filesystem::file_time_type changed;
        int last_frame = 0;
    };

    /// Null until there has been time to make it.
    const Still* still_of(const CatalogItem& item);
    Result<Image> make_still(const CatalogItem& item);
    void play(const CatalogItem& item, glm::vec2 low, glm::vec2 high);

    Studio& studio_;
    Path folder_;
    std::map<std::string, Still> stills_;
    int frame_ = 0;
    std::chrono::steady_clock::time_point deadline_;
    std::string played_;
    std::unique_ptr<Preview> preview_;
};

}  // namespace mote
