#include "bake/baker.h"

#include <fmt/core.h>

#include "bake/loop.h"

namespace mote {
namespace {

constexpr glm::vec3 flat_normal{128 / 255.0F, 128 / 255.0F, 1};

}  // namespace

Result<std::unique_ptr<Baker>> Baker::make(Context& context, const Plan& given, const BakeSettings& settings) {
    const double length = settings.frames / settings.fps;
    if (settings.start + length > longest_time)
        return failure(fmt::format("the frames run past the limit of {} s", longest_time));
    Result<LoopedEffect> played =
        settings.loop ? make_looping(given, length) : LoopedEffect{*given.effect, given.assets};
    if (!played) return failure(played.error());

    const bool normals = settings.pass == BakePass::Normal;
    if (normals) {
        // They are numbers, and no light.
        played->effect.color_space = ColorSpace::Srgb;
        played->effect.tone_mapping = ToneMapping::None;
        played->effect.bloom.reset();
    }
    Diagnostics diagnostics;
    auto plan = compile_plan(std::make_shared<const Effect>(std::move(played->effect)), played->assets, diagnostics, {},
                             nullptr, {.repeat_steps = played->steps, .normals = normals});
    if (const Diagnostic* error = diagnostics.first_error()) return failure(error->pointer + ": " + error->message);
    std::unique_ptr<Baker> baker(new Baker(context, std::move(plan), settings));
    if (!settings.pixel_art) return baker;
    Result<PixelArt> art = PixelArt::make(settings);
    if (!art) return failure(art.error());
    baker->pixel_art_ = *std::move(art);
    return baker;
}

Baker::Baker(Context& context, std::shared_ptr<const Plan> plan, const BakeSettings& settings)
    : settings_(settings), instance_(context, std::move(plan)), framer_(settings.framing) {}

void Baker::go_to(double frame) {
    const double time = settings_.start + frame / settings_.fps;
    if (time < instance_.time() && at_start_) instance_ = *at_start_;
    instance_.advance_to(time);
    scene_.show(instance_);
}

bool Baker::prepare() {
    if (fitted_ == settings_.frames) return false;
    if (!at_start_) {
        if (instance_.warm_up()) return true;
        instance_.advance_to(std::min(instance_.time() + 0.25, settings_.start));
        if (instance_.time() == settings_.start) at_start_ = instance_;
        return true;
    }
    if (settings_.framing.extent && settings_.framing.center && !pixel_art_) {
        fitted_ = settings_.frames;
    } else {
        go_to(fitted_++);
        framer_.add(scene_);
        if (pixel_art_) pixel_art_->measure(scene_);
    }
    if (fitted_ < settings_.frames) return true;
    shot_ = framer_.shot(instance_.plan());
    if (pixel_art_) pixel_art_->settle(shot_, *instance_.plan().effect, !settings_.framing.extent);
    shot_.bloom_ends_within = !settings_.framing.extent;
    if (settings_.pass == BakePass::Normal) {
        shot_.backdrop.color = {flat_normal, shot_.backdrop.color.a};
        shot_.props.clear();
    }
    return true;
}

Result<Image> Baker::paint(Renderer& renderer, const glm::dvec2& shift_in_pixels) {
    Shot shot = shot_;
    shot.glows = scene_.lights();
    shot.camera.center += shot.camera.axes() * glm::dvec3(shift_in_pixels * (shot.camera.extent / shot.size.y), 0);
    const Effect& effect = *instance_.plan().effect;
    const Result<void> painted =
        pixel_art_ && !shot.camera.perspective
            ? canvas_.paint(renderer, effect, pixel_art_->snapped(scene_.batches(), shot), shot)
            : canvas_.paint(renderer, effect, scene_.batches(), shot);
    return painted.map([this] { return canvas_.read(); });
}

Result<Image> Baker::frame(Renderer& renderer, int number) {
    // Supersampling shifts the camera and does not enlarge the picture, so that bloom keeps its reach.
    const int side = settings_.pixel_art ? 1 : settings_.supersample;
    const int samples = side * side * settings_.motion_blur;
    Image image;
    std::vector<glm::u32vec4> sums;  // Colours weighted by alpha.
    for (int moment = 0; moment < settings_.motion_blur; ++moment) {
        go_to(number + settings_.shutter * moment / settings_.motion_blur);
        scene_.sort(shot_.view().forward());
        for (int place = 0; place < side * side; ++place) {
            Result<Image> painted =
                paint(renderer, (glm::dvec2(place % side, place / side) + 0.5) / (1.0 * side) - 0.5);
            if (!painted) return painted;
            image = *std::move(painted);
            sums.resize(samples > 1 ? image.pixels.size() : 0, glm::u32vec4(0));
            for (std::size_t i = 0; i < sums.size(); ++i)
                sums[i] += glm::u32vec4(glm::u32vec3(image.pixels[i]), 1) * std::uint32_t{image.pixels[i].a};
        }
    }
    for (std::size_t i = 0; i < sums.size(); ++i)
        image.pixels[i] =
            glm::dvec4(glm::dvec3(sums[i]) / std::max(1.0 * sums[i].a, 1.0), 1.0 * sums[i].a / samples) + 0.5;

    if (pixel_art_) pixel_art_->recolor(image);
    settings_.premultiplied ? premultiply(image) : spread_color_into_clear(image);
    return image;
}

}  // namespace mote
