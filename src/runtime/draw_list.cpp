#include "runtime/draw_list.h"

#include <cstring>

#include "effect/text.h"
#include "sim/show/coverage.h"
#include "sim/show/scene.h"

namespace mote {
namespace {

constexpr std::size_t turn_texels = 3;

bool converts(const DrawPlan& plan, const mote_target& target) {
    return (target.flags & MOTE_TARGET_KEEP_LOOK) != 0 && plan.is_linear != ((target.flags & MOTE_TARGET_LINEAR) != 0);
}

std::uint32_t options_of(const DrawPlan& plan, const mote_target& target, bool outlined) {
    constexpr auto flags =
        std::to_array<std::pair<std::uint32_t, std::uint32_t>>({{MOTE_TARGET_LINEAR, option::linear},
                                                                {MOTE_TARGET_SCENE_DEPTH, option::scene_depth},
                                                                {MOTE_TARGET_SCENE_COLOR, option::scene_color},
                                                                {MOTE_TARGET_TRANSPARENT, option::transparent},
                                                                {MOTE_TARGET_CLIP_FROM_ZERO, option::clip_from_zero},
                                                                {MOTE_TARGET_OVERDRAW, option::overdraw}});
    std::uint32_t options = outlined ? option::outlined : 0U;
    for (const auto& [flag, meaning] : flags) options |= (target.flags & flag) != 0 ? meaning : 0;
    return converts(plan, target) ? options ^ (option::linear | option::converts) : options;
}

mote_factor to_c(BlendFactor factor) {
    constexpr std::array factors = {
        MOTE_ZERO, MOTE_ONE, MOTE_SRC_COLOR, MOTE_ONE_MINUS_SRC_COLOR, MOTE_ONE_MINUS_SRC_ALPHA, MOTE_DST_COLOR};
    return factors[static_cast<std::size_t>(factor)];
}

std::uint32_t flags_of(const DrawVariant& variant) {
    const auto when = [](bool holds, std::uint32_t flag) { return holds ? flag : 0; };
    return when(variant.tests_depth, MOTE_DRAW_TESTS_DEPTH) | when(variant.lies_on_surfaces, MOTE_DRAW_DECAL) |
           when(variant.reads_depth, MOTE_DRAW_READS_DEPTH) | when(variant.reads_color, MOTE_DRAW_READS_COLOR) |
           when(variant.writes_depth, MOTE_DRAW_OPAQUE) | when(variant.reads_backdrop, MOTE_DRAW_READS_BACKDROP) |
           when(variant.is_lit, MOTE_DRAW_LIT);
}

}  // namespace

const mote_draw_description* DrawList::describe(const std::shared_ptr<const DrawPlan>& plan, const mote_target& target,
                                                bool outlined) {
    const std::uint32_t options = options_of(*plan, target, outlined);
    Described& entry = described_[{plan.get(), target.language, options}];
    // An entry whose plan has gone may be at the address of a new one.
    if (!entry.plan.expired()) return entry.variant ? &entry.description : nullptr;
    entry = {{}, make_variant(*plan, static_cast<Language>(target.language), options)};
    if (const std::optional<DrawVariant>& variant = entry.variant) {
        for (const DrawUniform* uniform : variant->uniforms) {
            const glm::vec4& value = uniform->value;
            entry.uniforms.push_back({uniform->name.c_str(),
                                      static_cast<std::int32_t>(uniform->width),
                                      {value.x, value.y, value.z, value.w}});
        }
        for (const DrawTexture* texture : variant->textures)
            entry.samplers.push_back({texture->name.c_str(), texture->resource->number});
        const auto& [from, onto, alpha_from, alpha_onto] = variant->blend;
        entry.description = {.emitter = plan->emitter.c_str(),
                             .kind = static_cast<mote_batch_kind>(plan->geometry),
                             .flags = flags_of(*variant),
                             .blend = {to_c(from), to_c(onto), to_c(alpha_from), to_c(alpha_onto)},
                             .shader = stable_hash(variant->fragment_shader, stable_hash(variant->vertex_shader)),
                             .vertex_shader = variant->vertex_shader.c_str(),
                             .fragment_shader = variant->fragment_shader.c_str(),
                             .indices = variant->indices->number,
                             .uniform_count = entry.uniforms.size(),
                             .uniforms = entry.uniforms.data(),
                             .sampler_count = entry.samplers.size(),
                             .samplers = entry.samplers.data(),
                             .number = ++last_number_};
    }
    entry.plan = plan;
    return entry.variant ? &entry.description : nullptr;
}

std::size_t DrawList::bytes() const {
    std::size_t sum = 0;
    for (const Buffer<Texel>& page : pages_) sum += page.capacity() * texel_bytes;
    return sum;
}

Buffer<DrawList::Texel>& DrawList::page_with_room(std::size_t texels) {
    if (pages_used_ == 0 || pages_[pages_used_ - 1].size() + texels > page_texels_) {
        if (pages_used_ == pages_.size()) pages_.emplace_back(allocator_);
        pages_[pages_used_++].clear();
    }
    return pages_[pages_used_ - 1];
}

void DrawList::add(const Batch& batch, std::size_t index, const mote_draw_description& description,
                   const IndexRecipe& items, std::span<const glm::vec4> lights, float overlap) {
    const std::array<std::span<const std::byte>, 4> streams = {
        std::as_bytes(batch.instances), std::as_bytes(batch.extras), std::as_bytes(batch.vertices),
        std::as_bytes(batch.values)};
    const std::size_t header_texels = lights.size() + turn_texels;
    std::size_t item_texels = 0;
    for (const auto& stream : streams) item_texels += stream.size() / batch.count() / texel_bytes;
    // A strip's triangle reaches two vertices past its first.
    const std::size_t shared = batch.strip ? 2 : 0;
    const std::size_t most = (page_texels_ - header_texels) / item_texels;
    for (std::size_t first = 0; first + shared < batch.count(); first += most - shared) {
        const std::size_t count = std::min(batch.count() - first, most);
        Buffer<Texel>& page = page_with_room(header_texels + count * item_texels);
        const std::size_t first_light = page.size();
        const std::size_t start = first_light + lights.size();
        page.resize(first_light + header_texels + count * item_texels);
        if (!lights.empty()) std::memcpy(&page[first_light], lights.data(), lights.size_bytes());
        glm::mat3x4 turn(batch.turn);
        turn[0].w = overlap;
        auto* end = static_cast<std::byte*>(std::memcpy(&page[start], &turn, sizeof turn)) + sizeof turn;
        for (const auto& stream : streams) {
            const std::size_t item_bytes = stream.size() / batch.count();
            end = std::copy_n(stream.data() + first * item_bytes, count * item_bytes, end);
        }
        const std::size_t drawn = count - shared;
        draws_.push_back(
            {.description = &description,
             .batch = index,
             .instance = 0,
             .data = nullptr,
             .data_rows = 0,
             .range = {static_cast<std::int32_t>(start), static_cast<std::int32_t>(count),
                       static_cast<std::int32_t>(first_light), static_cast<std::int32_t>(lights.size() / 2)},
             .index_count =
                 static_cast<std::int32_t>(std::min<std::size_t>(drawn, items.group) * items.indices_of_an_item()),
             .repeat_count = static_cast<std::int32_t>((drawn + items.group - 1) / items.group)});
        page_of_draw_.push_back(pages_used_ - 1);
    }
}

std::span<mote_draw> DrawList::fill(std::span<const Batch> batches, const View& view, bool culls,
                                    const mote_target& target, const std::optional<Lights>& lights) {
    std::erase_if(described_, [](const auto& entry) { return entry.second.plan.expired(); });
    draws_.clear();
    page_of_draw_.clear();
    pages_used_ = 0;
    overlaps_.begin(view);
    for (std::size_t i = 0; i < batches.size(); ++i) {
        const Batch& batch = batches[i];
        if (batch.count() == 0 || (culls && !may_be_seen(batch, view))) continue;
        const bool outlined = culls && wants_outlines(batch, view, target.height);
        if (const mote_draw_description* description = describe(batch.draw(), target, outlined)) {
            const Resource& indices = *(outlined ? batch.draw()->outline_indices : batch.draw()->indices);
            std::span<const glm::vec4> packed;
            if (batch.draw()->is_lit) {
                Bounds bounds;
                add_bounds(batch, bounds);
                packed = light_packer_.pack(batch.lights, lights, bounds, batch.plan->effect->color_space);
            }
            add(batch, i, *description, std::get<IndexRecipe>(indices.recipe), packed,
                converts(*batch.draw(), target) ? overlaps_.of(batch) : 1);
        }
    }
    for (Buffer<Texel>& page : std::span(pages_).first(pages_used_))
        page.resize((page.size() + data_width - 1) / data_width * data_width, Texel{});
    for (std::size_t i = 0; i < draws_.size(); ++i) {
        const Buffer<Texel>& page = pages_[page_of_draw_[i]];
        draws_[i].data = page[0].data();
        draws_[i].data_rows = static_cast<std::int32_t>(page.size() / data_width);
    }
    return draws_;
}

}  // namespace mote
