#pragma once

#include "effect/composition.h"
#include "effect/emitter.h"
#include "effect/world.h"

namespace mote {

/// The version of the preset format that this build writes, and the newest that it reads.
inline constexpr Integer format_version = 1;

enum class Integrator { Exact, Euler };
enum class ColorSpace { Srgb, Linear };
enum class ToneMapping { None, Filmic };

struct Bloom {
    double intensity = 0.5;
    double threshold = 1;
    UnknownKeys unknown{};
    bool operator==(const Bloom&) const = default;
};

/// All that a preset holds.
struct Effect {
    std::string name{};
    std::string tags{};
    Integer seed = 0;
    double duration = 5;
    bool loop = true;
    double prewarm = 0;
    double step_rate = 60;
    Integrator integrator = Integrator::Exact;
    ColorSpace color_space = ColorSpace::Srgb;
    ToneMapping tone_mapping = ToneMapping::None;
    double pixels_per_meter = 100;
    std::optional<Bloom> bloom{};
    World world{};
    Parameters parameters{};
    std::vector<Emitter> emitters{};
    std::vector<NestedEffect> effects{};
    std::vector<Group> groups{};
    Grade grade{};
    Bindings bindings{};
    Variants variants{};
    UnknownKeys unknown{};
    /// The file's seed, if a command has put another in its place. Nested effects play as saved only at this one.
    std::optional<Integer> saved_seed{};
    bool operator==(const Effect&) const = default;
};

Fields fields(Bloom& bloom);
Fields fields(Effect& effect);

bool has_tag(const Effect& effect, std::string_view tag);

/// The emitter's place in the list, or -1.
int find_emitter(const Effect& effect, std::string_view name);

/// Whether an event plays the nested effect of that name, which then has no time of its own.
bool is_played_by_events(const Effect& effect, std::string_view nested);

/// The JSON pointer of an emitter.
std::string emitter_pointer(std::size_t index);
/// The emitter that a pointer lies in, if any.
std::optional<std::size_t> emitter_of(const Effect& effect, std::string_view pointer);

}  // namespace mote
