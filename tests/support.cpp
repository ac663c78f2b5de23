#include "support.h"

#include <algorithm>
#include <random>

#include <thread>

#include "artwork/artwork.h"
#include "platform/system.h"

namespace mote {

// As in the editor and the command line. The programs that are games test a runtime without them.
const bool has_artwork_readers = (install_artwork_readers(), true);

std::string json(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

std::string preset_text(const std::string& emitter, const std::string& effect) {
    return json(fmt::format("{{'version': 1, {}{} 'emitters': [{{{}}}]}}", effect, effect.empty() ? "" : ",",
                            emitter.substr(0, emitter.find_last_not_of(", ") + 1)));
}

Effect effect_of(const std::string& emitter, const std::string& effect) {
    Diagnostics diagnostics;
    const std::optional<Effect> read = read_preset(preset_text(emitter, effect), diagnostics);
    for (const Diagnostic& diagnostic : diagnostics.all()) ADD_FAILURE() << describe("test", diagnostic);
    return read.value_or(Effect{});
}

std::string problems_of(const std::string& text, const Path& folder) {
    Diagnostics diagnostics;
    if (const std::optional<Effect> effect = read_preset(text, diagnostics))
        compile_plan(std::make_shared<Effect>(*effect), AssetCache().load(*effect, folder, diagnostics), diagnostics);
    std::string all;
    for (const Diagnostic& diagnostic : diagnostics.all()) all += describe("file", diagnostic) + "\n";
    return all;
}

std::string burst(int count, double life) {
    return fmt::format("'emission': {{'bursts': [{{'count': {}}}]}}, 'life': {}, ", count, life);
}

Folder::Folder()
    : path(std::filesystem::temp_directory_path() / fmt::format("mote-test-{:x}", std::random_device()())) {
    std::filesystem::create_directory(path);
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

Path Folder::write(const std::string& name, std::string_view bytes) const {
    Path file = path / path_from(name);
    std::filesystem::create_directories(file.parent_path());
    EXPECT_TRUE(write_file(file, bytes));
    return file;
}

std::shared_ptr<const Plan> plan_of(const Effect& effect, const Path& folder, const Registry& registry) {
    Diagnostics diagnostics;
    auto plan = compile_plan(std::make_shared<Effect>(effect), AssetCache().load(effect, folder, diagnostics),
                             diagnostics, registry);
    for (const Diagnostic& diagnostic : diagnostics.all()) ADD_FAILURE() << describe(effect.name, diagnostic);
    return plan;
}

Playing::Playing(const std::string& emitter, const std::string& effect, const Path& folder, const Registry& registry)
    : Playing(effect_of(emitter, effect), folder, registry) {}

Playing::Playing(const Effect& effect, const Path& folder, const Registry& registry)
    : instance(context, plan_of(effect, folder, registry)) {
    instance.keep_events(true);
}

std::vector<ParticleInfo> Playing::at(double time, std::size_t emitter) {
    instance.advance_to(time);
    std::vector<ParticleInfo> particles;
    inspect(instance, emitter, [&](const ParticleInfo& particle) { particles.push_back(particle); });
    return particles;
}

void Playing::move(double time, const glm::dvec3& velocity, double frame) {
    while (instance.time() < time) {
        const double next = std::min(instance.time() + frame, time);
        instance.move_to({velocity * next});
        instance.advance_to(next);
    }
}

Outcome outcome(const Instance& instance) {
    Scene scene;
    scene.show(instance);
    std::string bytes;
    for (const Batch& batch : scene.batches()) {
        bytes.append(reinterpret_cast<const char*>(batch.instances.data()),
                     batch.instances.size() * sizeof(SpriteInstance));
        bytes.append(reinterpret_cast<const char*>(batch.extras.data()), batch.extras.size() * sizeof(SpriteExtra));
        bytes.append(reinterpret_cast<const char*>(batch.values.data()), batch.values.size() * sizeof(glm::vec4));
    }
    return {instance.hash(), std::hash<std::string>()(bytes)};
}

Outcome played(const std::shared_ptr<const Plan>& plan, const Kernels& kernels, int threads, double frame, double end,
               double density) {
    // Plain threads, which TSan can follow.
    const auto run = [](int count, const std::function<void(int)>& job) {
        std::vector<std::jthread> all(static_cast<std::size_t>(count));
        for (int i = 0; i < count; ++i) all[static_cast<std::size_t>(i)] = std::jthread(job, i);
    };
    Context context({threads, run}, kernels);
    Instance instance(context, plan);
    instance.inputs().density = density;
    while (instance.time() < end) instance.advance_to(std::min(instance.time() + frame, end));
    return outcome(instance);
}

testing::AssertionResult close(const glm::dvec3& a, const glm::dvec3& b, double tolerance) {
    return testing::AssertionResult(glm::distance(a, b) <= tolerance)
           << fmt::format("({}, {}, {}) against ({}, {}, {})", a.x, a.y, a.z, b.x, b.y, b.z);
}

}  // namespace mote
