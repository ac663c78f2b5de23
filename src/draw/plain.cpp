#include "draw/plain.h"

#include <algorithm>

#include "graph/interpreter/assemble.h"
#include "graph/recorder.h"

namespace mote {
namespace {

using NamedColumn = std::pair<std::string_view, std::uint32_t>;

/// By the names of labels, sources and outputs.
constexpr auto plain_columns = std::to_array<NamedColumn>({
    {"mote_right", plain::camera_axes},
    {"mote_up", plain::camera_axes + 3},
    {"mote_back", plain::camera_axes + 6},
    {"mote_eye", plain::eye},
    {"mote_is_perspective", plain::is_perspective},
    {"turn_x", plain::turn},
    {"turn_y", plain::turn + 3},
    {"turn_z", plain::turn + 6},
    {"place", plain::place},
    {"tint", plain::tint},
    {"glow", plain::glow},
    {"angle", plain::angle},
    {"size", plain::size},
    {"direction", plain::direction},
    {"anchor", plain::anchor},
    {"values0", plain::values},
    {"values1", plain::values + 4},
    {"values2", plain::values + 8},
    {"values3", plain::values + 12},
    {"values4", plain::values + 16},
    {"values5", plain::values + 20},
    {"half_width", plain::half_width},
    {"along", plain::along},
    {"uv", plain::uv},
    {"point", plain::point},
    {"plane", plain::plane},
    {"vertex_color", plain::vertex_color},
    {draw_output::position, plain::position},
    {draw_output::plain_color, plain::color},
    {draw_output::plain_shown, plain::shown},
});

const NamedColumn* find_plain_column(std::string_view name) {
    const auto found = std::ranges::find(plain_columns, name, &NamedColumn::first);
    return found == plain_columns.end() ? nullptr : &*found;
}

}  // namespace

Program assemble_plain(const DrawPlan& plan) {
    Graph graph = plan.graph;
    std::erase_if(graph.outputs, [](const GraphOutput& output) { return output.name == draw_output::color; });
    const auto replace = [&](Recorder& recorder, NodeId id) -> std::optional<Num> {
        const Node& node = graph.nodes[id];
        const Source* source = graph.source_of(id);
        if (source == nullptr && node.op != Op::Label) return std::nullopt;
        const std::string& name = source != nullptr ? source->name : graph.labels[node.which / widest_value];
        const std::uint32_t part = node.which % widest_value;
        if (find_plain_column(name) != nullptr) return recorder.input(name, Rate::Vertex, part);
        if (source == nullptr) return std::nullopt;
        // What is neither a column nor a uniform is an option, or a feature that needs a shader.
        const auto uniform = std::ranges::find(plan.uniforms, name, &DrawUniform::name);
        return uniform != plan.uniforms.end() ? uniform->value[static_cast<int>(part)] : 0;
    };
    return assemble(Recorder::rewrite(graph, Recorder::Purpose::Running, replace),
                    [](std::string_view name, std::uint32_t part) {
                        return Operand{Bank::Scratch, find_plain_column(name)->second + part};
                    });
}

}  // namespace mote
