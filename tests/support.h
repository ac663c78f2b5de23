#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "asset/asset_cache.h"
#include "asset/preset_file.h"
#include "sim/show/inspect.h"
#include "sim/show/scene.h"

namespace mote {

using testing::HasSubstr;

/// Presets in tests use ' for ", which keeps them readable inside C++ strings.
std::string json(std::string text);
/// One emitter's keys, and the effect's. Further emitters follow after "}, {".
std::string preset_text(const std::string& emitter, const std::string& effect = "");
/// Fails the test if it is not valid.
Effect effect_of(const std::string& emitter, const std::string& effect = "");
/// Every message that reading and compiling it gives.
std::string problems_of(const std::string& text, const Path& folder = "");

/// The keys of an emitter of `count` particles, born at 0 and living for 100 s, with a comma after.
std::string burst(int count = 1, double life = 100);

/// A folder that is removed with it.
struct Folder {
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    Path write(const std::string& name, std::string_view bytes) const;  // NOLINT(modernize-use-nodiscard)

    Path path;
};

struct Playing {
    explicit Playing(const std::string& emitter, const std::string& effect = "", const Path& folder = "",
                     const Registry& registry = {});
    explicit Playing(const Effect& effect, const Path& folder = "", const Registry& registry = {});

    std::vector<ParticleInfo> at(double time, std::size_t emitter = 0);
    /// Throws if there is none.
    ParticleInfo first(double time, std::size_t emitter = 0) { return at(time, emitter).at(0); }
    /// Plays to `time` in frames, moving the effect at a constant velocity.
    void move(double time, const glm::dvec3& velocity, double frame = 1.0 / 60);

    Context context;
    Instance instance;
};

std::shared_ptr<const Plan> plan_of(const Effect& effect, const Path& folder = "", const Registry& registry = {});

/// The state's hash, and a hash of every byte that would be drawn.
using Outcome = std::pair<std::uint64_t, std::size_t>;
Outcome outcome(const Instance& instance);
/// Plays to `end` in frames of that length.
Outcome played(const std::shared_ptr<const Plan>& plan, const Kernels& kernels, int threads, double frame,
               double end = 0.7071, double density = 1);

template <class Measure>
double mean(const std::vector<ParticleInfo>& particles, const Measure& measure) {
    double sum = 0;
    for (const ParticleInfo& particle : particles) sum += measure(particle);
    return sum / static_cast<double>(particles.size());
}

testing::AssertionResult close(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance = 1e-4);

inline const Path shared_folder = Path(MOTE_ROOT).parent_path() / "shared";

}  // namespace mote
