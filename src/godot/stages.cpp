// A stage's frame. All that changes in each frame goes into its data texture, each draw's range included. Scripts hear
// only of what Godot's own objects must know, rounded so that it seldom changes. A steady node costs them nothing.
#include <bit>
#include <glm/gtc/matrix_inverse.hpp>

#include "godot/host.h"

namespace mote::godot {
namespace {

constexpr std::size_t row_bytes = MOTE_DATA_WIDTH * sizeof(glm::vec4);

enum class Change { Slot, Gone, Bounds, Lights };

/// `had` stays while it is enough and not `slack` times too much. Otherwise there is room for a share more.
std::size_t with_room(std::size_t needed, std::size_t had, std::size_t slack, std::size_t share) {
    return needed <= had && had <= needed * slack ? had : needed + needed / share;
}

class Frame {
public:
    Frame(Host& host, std::uint64_t stage) : host_(host), stage_(host.stages[stage]) {
        for (auto& [id, player] : host.players) {
            if (player.stage != stage) continue;
            players_.push_back(&player);
            instances_.push_back(player.instance);
        }
    }

    Variant fill(const mote_camera& camera, const mote_target& target) {
        std::size_t count = 0;
        batches_ = mote_fill_batches_of(host_.world, &camera, instances_.data(), instances_.size(), MOTE_APART, &count);
        const mote_draw* first = batches_ != nullptr ? mote_get_draws(host_.world, &target, &count) : nullptr;
        if (first == nullptr) host_.check(MOTE_FAILED);
        const std::span draws(first, count);
        // Every draw may need a new slot, and the ranges come before the data that they point into.
        const std::size_t table_rows = (static_cast<std::size_t>(stage_.slot_count) + count) / MOTE_DATA_WIDTH + 1;
        ranges_.resize(table_rows * MOTE_DATA_WIDTH);

        auto next = draws.begin();
        for (Player* player : players_) {
            const auto end = std::find_if(next, draws.end(),
                                          [&](const mote_draw& draw) { return draw.instance != player->instance; });
            show(*player, {next, end});
            show_lights(*player);
            next = end;
        }
        std::vector<Variant> pages;
        stage_.page_rows.resize(pages_.size());
        for (const mote_draw* draw : pages_) {
            const auto rows = static_cast<std::size_t>(draw->data_rows);
            std::size_t& kept = stage_.page_rows[pages.size()];
            kept = with_room(table_rows + rows, kept, 2, 8);
            pages.push_back(Variant::bytes(std::as_bytes(std::span(ranges_)),
                                           {reinterpret_cast<const std::byte*>(draw->data), rows * row_bytes},
                                           kept * row_bytes));
        }
        return Variant::array({Variant::array(pages), Variant::array(changes_)});
    }

private:
    void report(const Player& player, Change change, std::initializer_list<Variant> details) {
        changes_.push_back(Variant::array({player.id, static_cast<int>(change), Variant::array(details)}));
    }

    Slot& slot_for(Player& player, std::uint64_t look) {
        const auto found = std::ranges::find_if(
            player.slots, [look](const Slot& slot) { return slot.look == look && !slot.is_drawn; });
        if (found != player.slots.end()) return *found;
        if (stage_.free_slots.empty()) stage_.free_slots.push_back(stage_.slot_count++);
        player.slots.push_back({look, stage_.free_slots.back()});
        stage_.free_slots.pop_back();
        return player.slots.back();
    }

    void show(Player& player, std::span<const mote_draw> draws) {
        Bounds bounds;
        for (Slot& slot : player.slots) slot.is_drawn = false;
        std::int32_t order = 0;
        for (const mote_draw& draw : draws) {
            if (pages_.empty() || pages_.back()->data != draw.data) pages_.push_back(&draw);

            Slot& slot = slot_for(player, draw.description->number);
            const bool brings_look = slot.indices == 0 && !host_.looks[batches_[draw.batch].effect].contains(slot.look);
            slot.is_drawn = true;
            const auto table = static_cast<std::int32_t>(ranges_.size());
            ranges_[static_cast<std::size_t>(slot.number)] = {draw.range[0] + table, draw.range[1],
                                                              draw.range[2] + table, draw.range[3]};

            // Shaders give what is spare no size. Scripts cut the indices short where they would pass their end.
            const auto triangles = static_cast<std::size_t>(draw.index_count / 3);
            Slot wanted = slot;
            wanted.indices = 3 * static_cast<std::int32_t>(std::bit_ceil(
                                     with_room(triangles, static_cast<std::size_t>(slot.indices / 3), 8, 4)));
            wanted.repeats = static_cast<std::int32_t>(
                with_room(static_cast<std::size_t>(draw.repeat_count), static_cast<std::size_t>(slot.repeats), 2, 16));
            wanted.page = static_cast<std::int32_t>(pages_.size() - 1);
            order = (wanted.order = std::max(order, slot.order)) + 1;
            if (std::exchange(slot, wanted) != wanted)
                report(player, Change::Slot,
                       {slot.number, slot.look, slot.indices, slot.repeats, slot.page, slot.order,
                        brings_look ? describe_look(*draw.description) : Variant()});

            mote_vec3 low{};
            mote_vec3 high{};
            mote_get_batch_bounds(host_.world, draw.batch, &low, &high);
            bounds = {glm::min(bounds.low, vec(low)), glm::max(bounds.high, vec(high))};
        }
        std::erase_if(player.slots, [&](const Slot& slot) {
            if (slot.is_drawn) return false;
            report(player, Change::Gone, {slot.number});
            stage_.free_slots.push_back(slot.number);
            return true;
        });
        if (!bounds.empty()) fit(player, bounds);
    }

    void fit(Player& player, const Bounds& bounds) {
        const float room = 0.12F * glm::distance(bounds.low, bounds.high);
        const glm::vec3 below = bounds.low - player.bounds.low;
        const glm::vec3 above = player.bounds.high - bounds.high;
        if (glm::all(glm::greaterThanEqual(glm::min(below, above), glm::vec3(0))) &&
            glm::all(glm::lessThanEqual(glm::max(below, above), glm::vec3(4 * room))))
            return;
        player.bounds = {bounds.low - room, bounds.high + room};
        report(player, Change::Bounds, {player.bounds.low, player.bounds.high});
    }

    void show_lights(Player& player) {
        std::size_t count = 0;
        const mote_light* lights =
            player.instance != 0 ? mote_get_lights(host_.world, player.instance, &count) : nullptr;
        if (std::exchange(player.gives_light, count > 0) || count > 0)
            report(player, Change::Lights, {Variant::bytes(std::as_bytes(std::span(lights, count)))});
    }

    Host& host_;
    Stage& stage_;
    std::vector<Player*> players_;
    std::vector<mote_instance> instances_;
    const mote_batch* batches_ = nullptr;
    std::vector<glm::vec4> ranges_;
    std::vector<const mote_draw*> pages_;  ///< The first draw of each.
    std::vector<Variant> changes_;
};

/// (stage, the camera's Transform3D, language, flags, the scene's lights) It gives the pages and the changes.
/// A light is twelve floats, laid out as a mote_light is. With none, presets have their own.
Variant draw_stage(Host& host, Arguments in) {
    std::vector<mote_light> lights = items_in<mote_light>(*in[4]);
    for (mote_light& light : lights) {
        float kind = 0;
        std::memcpy(&kind, &light, sizeof kind);
        light.kind = static_cast<mote_light_kind>(kind);
    }
    host.check(mote_set_lights(host.world, lights.empty() ? nullptr : lights.data(), lights.size()));
    const std::array matrices = {glm::affineInverse(glm::mat4(in[1]->transform())), glm::mat4(1)};
    return Frame(host, in[0]->whole())
        .fill(std::bit_cast<mote_camera>(matrices),
              {static_cast<mote_language>(in[2]->whole()), static_cast<std::uint32_t>(in[3]->whole()), 0});
}

Variant remove_stage(Host& host, Arguments in) {
    host.stages.erase(in[0]->whole());
    return {};
}

}  // namespace

std::span<const Method> stage_methods() {
    static constexpr auto methods =
        std::to_array<Method>({{"draw_stage", 5, draw_stage}, {"remove_stage", 1, remove_stage}});
    return methods;
}

}  // namespace mote::godot
