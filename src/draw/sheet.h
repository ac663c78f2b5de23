#pragma once

#include <map>

#include "asset/flipbook.h"

namespace mote {

/// A flipbook's frames packed on one texture, each with mipmaps of its own. Mipmaps of a whole sheet would mix
/// neighbouring frames.
class PackedSheet {
public:
    static constexpr int texels_in_a_row = 4;

    /// Halves the frames until they all fit. The flipbook must outlive it.
    PackedSheet(const Flipbook& flipbook, bool mipmaps, int largest_side);

    [[nodiscard]] Image page() const;
    /// A row for each frame: its rectangle, its pivot, and the two halves of its outline.
    [[nodiscard]] std::vector<glm::vec4> table() const;

private:
    bool try_to_pack(const std::vector<const Image*>& images, int largest_side);

    const Flipbook& flipbook_;
    bool mipmaps_;
    int halvings_ = 0;
    glm::ivec2 size_{1};
    std::map<const Image*, glm::ivec4> rectangles_;
};

}  // namespace mote
