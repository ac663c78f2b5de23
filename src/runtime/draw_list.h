#pragma once

#include <mote.h>

#include <map>

#include "draw/variant.h"
#include "sim/show/lights.h"
#include "sim/show/overlaps.h"
#include "sim/show/view.h"

namespace mote {

/// Turns batches into the C interface's draws. The editor's renderer is fed by one too.
class DrawList {
public:
    /// The rows of one data texture, which every driver allows.
    static constexpr std::size_t most_rows = 2048;

    explicit DrawList(const Allocator& allocator = {}, std::size_t page_rows = most_rows)
        : allocator_(allocator), page_texels_(page_rows * data_width) {}

    /// If it `culls`, what the view cannot see is left out. `mote_draw::batch` is an index into `batches`.
    /// `lights` take the place of the presets'.
    std::span<mote_draw> fill(std::span<const Batch> batches, const View& view, bool culls, const mote_target& target,
                              const std::optional<Lights>& lights = {});

    /// Null if the target has no way to draw it. It lasts as long as the plan.
    const mote_draw_description* describe(const std::shared_ptr<const DrawPlan>& plan, const mote_target& target,
                                          bool outlined);

    /// Frees the memory of the draws last filled.
    void trim() { pages_ = std::vector<Buffer<Texel>>(); }
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Described {
        std::weak_ptr<const DrawPlan> plan;
        std::optional<DrawVariant> variant{};
        std::vector<mote_uniform> uniforms{};
        std::vector<mote_sampler> samplers{};
        mote_draw_description description{};
    };
    using Texel = std::array<std::uint32_t, 4>;

    void add(const Batch& batch, std::size_t index, const mote_draw_description& description, const IndexRecipe& items,
             std::span<const glm::vec4> lights, float overlap);
    Buffer<Texel>& page_with_room(std::size_t texels);

    Allocator allocator_;
    LightPacker light_packer_;
    Overlaps overlaps_;
    std::size_t page_texels_;
    std::uint64_t last_number_ = 0;
    std::map<std::tuple<const DrawPlan*, mote_language, std::uint32_t>, Described> described_;
    std::vector<Buffer<Texel>> pages_;
    std::size_t pages_used_ = 0;
    std::vector<mote_draw> draws_;
    std::vector<std::size_t> page_of_draw_;
};

}  // namespace mote
