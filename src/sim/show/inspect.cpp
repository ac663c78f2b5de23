#include "sim/show/inspect.h"

#include <bit>

#include "sim/nest.h"
#include "sim/show/viewer.h"

namespace mote {

Totals inspect(const Instance& instance, std::size_t emitter, const std::function<void(const ParticleInfo&)>& visit) {
    if (const Plan& outer = instance.plan(); emitter >= outer.emitters.size()) {
        const std::size_t slot = outer.nested_with(emitter);
        const std::size_t inner = emitter - outer.nested[slot].first_emitter;
        Totals sum = instance.nests()[slot].retired(inner);
        for (const NestedPlaying& playing : instance.nests()[slot].playings())
            sum += inspect(playing.instance, inner, visit);
        return sum;
    }
    const DefaultFloatMode mode;
    const EmitterPlan& plan = instance.plan().emitters[emitter];
    std::size_t alive = 0;
    ParticleInfo info;
    const auto receive = [&](const Slice& slice, const Tally& tally) {
        const Block& block = slice.block;
        const Columns shown = slice.scratch;
        alive += block.count;
        for (std::size_t row = 0; row < block.count && visit; ++row) {
            info.id = tally.whole_id(std::bit_cast<std::uint32_t>(block.columns[column::id][row]));
            info.age = shown[scratch::shown_age][row];
            info.life = block.columns[column::life][row];
            info.position = shown.from(scratch::shown_position).vector(row);
            info.velocity = slice.scope.uniforms().to_world.linear * block.columns.from(column::velocity).vector(row);
            info.color = {shown.from(scratch::shown_color).vector(row), shown[scratch::shown_color + 3][row]};
            info.size = {shown[scratch::shown_size][row], shown[scratch::shown_size + 1][row]};
            info.angle = shown[scratch::shown_angle][row];
            info.frame = static_cast<int>(std::min(std::max(0.0F, shown[scratch::shown_frame][row]), 65535.0F));
            info.custom.clear();
            for (const Attribute& attribute : plan.layout.attributes()) {
                for (std::size_t i = 0; i < attribute.width && attribute.custom; ++i)
                    info.custom.push_back(block.columns[attribute.first + i][row]);
            }
            visit(info);
        }
    };
    const Tally tally = look_through(instance, emitter, instance.context().workspace(), std::cref(receive));
    return {alive, tally.spawned, tally.dropped, instance.state().emitters[emitter].events};
}

}  // namespace mote
