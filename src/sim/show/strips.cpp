#include "sim/show/strips.h"

#include <algorithm>

#include <bit>
#include <utility>

#include "effect/maths.h"
#include "effect/sorting.h"
#include "graph/random.h"

namespace mote {
namespace {

/// From -1 to 1, straight between random values at whole numbers: a bolt has corners.
float jagged(float x, std::uint32_t key) {
    const float cell = std::floor(x);
    const auto at = [&](float corner) {
        return 2 * unit_random(hash_pair(static_cast<std::uint32_t>(std::min(corner, 1e9F)), key), 0) - 1;
    };
    return glm::mix(at(cell), at(cell + 1), x - cell);
}

class Strips {
public:
    Strips(const StepScope& scope, const Trail& trail, Streams& streams, StripMemory& memory)
        : scope_(scope),
          trail_(trail),
          writer_(scope.plan, trail, scope.span.to, scope.uniforms().flip.x != scope.uniforms().flip.y, streams,
                  memory),
          knots_(memory.knots),
          memory_(memory) {
        knots_.clear();
        memory.mixed_order.clear();
        memory.mixed_knots.clear();
        memory.mixed_values.clear();
    }

    /// `remains` has an entry for each row, if these are dead particles.
    void add(const Block& block, Columns shown, std::span<const Remains::Entry> remains = {}) {
        const Attribute* span = scope_.plan.layout.find(attribute::span);
        const Attribute* stroke = scope_.plan.layout.find(attribute::stroke);
        for (std::size_t row = 0; row < block.count; ++row) {
            Knot knot{shown.from(scratch::shown_position).vector(row),
                      glm::vec3(0),
                      {shown.from(scratch::shown_color).vector(row), shown[scratch::shown_color + 3][row]},
                      shown[scratch::shown_size][row],
                      shown[scratch::shown_glow][row]};
            const glm::vec3 offset =
                span != nullptr ? scope_.uniforms().to_world.linear * block.columns.from(span->first).vector(row)
                                : glm::vec3(0);
            if (trail_.mode == TrailMode::Behind) {
                take_values(knot, shown, row);
                trail_behind(knot, block.columns.from(scope_.plan.history.first_column), row,
                             shown[scratch::shown_age][row], remains.empty() ? scope_.span.to : remains[row].died);
            } else if (joins_by_parent(*scope_.plan.emitter)) {
                set_aside(knot, block.columns[stroke->first][row], shown, row);
            } else if (trail_.mode == TrailMode::Beam) {
                take_values(knot, shown, row);
                beam(knot, offset,
                     hash_pair(std::bit_cast<std::uint32_t>(block.columns[column::id][row]), scope_.key()),
                     shown[scratch::shown_age][row]);
            } else {
                if (const float own = block.columns[stroke->first][row]; std::exchange(stroke_, own) != own)
                    finish_stroke();
                knot.across = offset;
                // Births within one frame share the places that the game set, and would pinch the curve.
                if (!knots_.empty() && knots_.back().position == knot.position && knots_.back().across == knot.across)
                    continue;
                take_values(knot, shown, row);
                knots_.push_back(knot);
            }
        }
    }

    void finish() {
        sort_in_any_way(memory_.mixed_order);
        const std::size_t texels = scope_.plan.trail_draw->value_texels();
        for (const auto& [stroke, place] : memory_.mixed_order) {
            if (std::exchange(stroke_, static_cast<float>(stroke)) != stroke) finish_stroke();
            Knot& knot = knots_.emplace_back(memory_.mixed_knots[place]);
            std::copy_n(memory_.mixed_values.data() + place * texels, texels, writer_.room_for_values(knot).begin());
        }
        finish_stroke();
    }

private:
    /// Writes the strip that runs through the particles of the present stroke.
    void finish_stroke() {
        if (trail_.mode == TrailMode::Behind || trail_.mode == TrailMode::Beam) return;
        std::ranges::reverse(knots_);
        for (std::size_t i = 1; i < knots_.size(); ++i)
            knots_[i].share = static_cast<float>(i) / static_cast<float>(knots_.size() - 1);
        writer_.write(knots_);
        knots_.clear();
    }

    void set_aside(const Knot& knot, float stroke, Columns shown, std::size_t row) {
        memory_.mixed_order.emplace_back(stroke, memory_.mixed_knots.size());
        memory_.mixed_knots.push_back(knot);
        const std::size_t texels = scope_.plan.trail_draw->value_texels();
        memory_.mixed_values.resize(memory_.mixed_values.size() + texels);
        copy_values(shown, row, std::span(memory_.mixed_values).last(texels));
    }

    void take_values(Knot& knot, Columns shown, std::size_t row) {
        copy_values(shown, row, writer_.room_for_values(knot));
    }

    [[nodiscard]] glm::vec3 to_world(const glm::vec3& point) const {
        return scope_.uniforms().to_world.linear * point + scope_.uniforms().to_world.offset;
    }

    [[nodiscard]] glm::vec3 anchor(const Anchor& anchor) const {
        const int index = find_parameter(scope_.state.plan->effect->parameters, anchor.parameter);
        if (index >= 0) return scope_.state.inputs.parameters[static_cast<std::size_t>(index)];
        return to_world(scope_.placement().at_end().emitter * anchor.offset);
    }

    /// The knot is where the particle was at `until`, and that old.
    void trail_behind(Knot knot, Columns history, std::size_t row, double age, double until) {
        const HistoryPlan& ring = scope_.plan.history;
        const double gone = scope_.span.to - until;
        const double reach = std::min(age, trail_.length - gone);
        if (gone > 0) knot.share = static_cast<float>(gone / (std::max(reach, 0.0) + gone));
        knots_.assign(1, knot);
        double back = 0;
        for (std::int64_t sample = scope_.span.step / ring.steps_apart; back < reach; --sample) {
            double further =
                until - static_cast<double>(sample * ring.steps_apart) / scope_.state.plan->effect->step_rate;
            if (further < 1e-4 && further < age) continue;
            const bool before_birth = further >= age || sample < 0;
            if (before_birth) further = age;
            const glm::vec3 place = to_world(
                history.from(before_birth ? 0 : static_cast<std::size_t>(3 + 3 * (sample % ring.slots))).vector(row));
            knot.position = glm::mix(knot.position, place,
                                     static_cast<float>((std::min(further, reach) - back) / (further - back)));
            back = std::min(further, reach);
            knot.share = static_cast<float>((back + gone) / (reach + gone));
            knots_.push_back(knot);
        }
        writer_.write(knots_);
    }

    void beam(Knot knot, const glm::vec3& offset, std::uint32_t key, float age) {
        const glm::vec3 from = anchor(trail_.from);
        const glm::vec3 line = anchor(trail_.to) + offset - from;
        const float length = glm::length(line);
        if (!(length > 0)) return;
        const glm::mat3 axes = basis_around(line / length);
        const float moment = age * static_cast<float>(trail_.noise_speed);
        const auto stray = [&](float x, std::uint32_t part) {
            const auto frame = static_cast<std::uint32_t>(moment);
            return glm::mix(jagged(x, hash_pair(frame, key + part)), jagged(x, hash_pair(frame + 1, key + part)),
                            glm::fract(moment));
        };
        knots_.clear();
        for (Integer i = 0; i < trail_.points; ++i) {
            knot.share = static_cast<float>(i) / static_cast<float>(trail_.points - 1);
            glm::vec3 bend(0);
            float size = 1;
            for (std::uint32_t octave = 0; octave < 3; ++octave) {
                const float x =
                    knot.share * length / (static_cast<float>(trail_.noise_scale) * scope_.uniforms().scale * size);
                bend += (axes[0] * stray(x, 2 * octave) + axes[2] * stray(x, 2 * octave + 1)) * size;
                size *= 0.4F;
            }
            const float pinned = std::min(1.0F, 6 * std::min(knot.share, 1 - knot.share));
            knot.position = from + line * knot.share +
                            bend * (static_cast<float>(trail_.noise) * scope_.uniforms().scale * pinned / 1.56F);
            knots_.push_back(knot);
        }
        writer_.write(knots_);
    }

    StepScope scope_;
    const Trail& trail_;
    StripWriter writer_;
    std::vector<Knot>& knots_;
    StripMemory& memory_;
    float stroke_ = 0;
};

}  // namespace

Stretch write_strips(const Instance& instance, std::size_t emitter, Workspace& workspace, Streams& streams,
                     StripMemory& memory) {
    const EmitterPlan& plan = instance.plan().emitters[emitter];
    const std::optional<Trail>& trail = plan.emitter->trail;
    Stretch written = streams.end_for(*plan.trail_draw);
    std::optional<Strips> strips;
    const auto add = [&](const Slice& slice, const Tally& /*tally*/) {
        if (trail)
            (strips ? *strips : strips.emplace(slice.scope, *trail, streams, memory)).add(slice.block, slice.scratch);
    };
    look_through(instance, emitter, workspace, std::cref(add));
    if (strips) strips->finish();
    if (trail && lingers(*plan.emitter)) {
        const auto add_dead = [&](const Slice& slice, std::span<const Remains::Entry> dead) {
            Strips(slice.scope, *trail, streams, memory).add(slice.block, slice.scratch, dead);
        };
        // Looking through has left those that died since the last whole step in the workspace.
        for (const Remains* remains : {&instance.state().emitters[emitter].remains, &std::as_const(workspace.remains)})
            look_at_remains(instance, emitter, *remains, workspace, std::cref(add_dead));
    }
    written.count = static_cast<std::uint32_t>(streams.vertices.size() - written.first);
    return written;
}

}  // namespace mote
