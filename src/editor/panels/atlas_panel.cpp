#include "editor/panels/atlas_panel.h"

#include "editor/inspector/rows.h"

namespace mote {
namespace {

/// Steps through the chosen frames over and over, at about a particle's pace.
std::size_t previewed_frame(const Emitter& emitter, const Flipbook& book, double time) {
    const Animation& animation = emitter.animation;
    const auto [first, last] = frame_range(animation, book);
    const Integer count = last - first + 1;
    const double own_pace = 1 / std::max(book.frames[0].duration.value_or(unstated_duration), 1e-3);
    const double pace =
        animation.mode == AnimationMode::Random ? 2
        : animation.timing == Timing::Atlas
            ? own_pace
            : animation.fps.value_or(static_cast<double>(count) / std::max(emitter.life.middle().x, 0.05));
    const auto k = static_cast<Integer>(time * pace * animation.speed);
    if (animation.mode == AnimationMode::PingPong)
        return static_cast<std::size_t>(last - std::abs(k % std::max<Integer>(2 * count - 2, 1) - (count - 1)));
    return static_cast<std::size_t>(animation.mode == AnimationMode::Reverse ? last - k % count : first + k % count);
}

void choose_frame(Animation& animation, Integer frame) {
    if (!ImGui::GetIO().KeyShift) {
        animation.first = frame;
        if (animation.last && *animation.last < frame) animation.last.reset();
        return;
    }
    animation.last = std::max(frame, animation.first);
    animation.first = std::min(frame, animation.first);
    if (animation.mode == AnimationMode::Static) animation.mode = AnimationMode::Once;
}

template <class Struct>
void some_rows(RowContext& context, Struct& value, const std::string& pointer,
               std::initializer_list<std::string_view> keys) {
    const Fields rows = fields(value);
    const Fields defaults = default_fields<Struct>();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (std::ranges::count(keys, rows[i].key) > 0)
            draw_row({context, rows[i], defaults[i], fmt::format("{}/{}", pointer, rows[i].key)});
    }
}

}  // namespace

void AtlasPanel::guess(const Atlas& atlas) {
    const Image& sheet = atlas.pages[0].image;
    guess_ = guess_grid(sheet);
    guessed_for_ = &atlas;
    on_black_ = std::ranges::all_of(sheet.pixels, [](const Pixel& pixel) { return pixel.a == 255; }) &&
                glm::length(glm::vec3(sheet.at(0, 0))) < 12;
}

void AtlasPanel::draw_guess(Emitter& emitter, const Atlas& atlas) {
    if (!guess_ && button("Guess the grid", false, room().x)) guess(atlas);
    if (!guess_) return;
    const Grid grid = *guess_;
    const bool several = grid.columns * grid.rows > 1;
    paragraph((several ? fmt::format("This looks like {} by {}, with {} frames", grid.columns, grid.rows, grid.frames)
                       : "This looks like one sprite") +
                  (on_black_ ? ", painted on black." : "."),
              color::warning);
    if (button("Use this", true)) {
        emitter.texture.columns = grid.columns;
        emitter.texture.rows = grid.rows;
        emitter.texture.frames =
            several && grid.frames < grid.columns * grid.rows ? std::optional<Integer>(grid.frames) : std::nullopt;
        emitter.texture.alpha_from_brightness = on_black_;
        if (several && emitter.animation.mode == AnimationMode::Static) emitter.animation.mode = AnimationMode::Once;
        rows_.tab().edit_name = "Use the guessed grid";
        guess_.reset();
    }
    ImGui::SameLine();
    if (button("No")) guess_.reset();
}

void AtlasPanel::draw_page(Emitter& emitter, const Flipbook& book, std::size_t playing) {
    const AtlasPage& page = book.atlas->pages[page_];
    const glm::vec2 pixels(page.image.width, page.image.height);
    const glm::vec2 fit = (vec(ImGui::GetWindowSize()) - px(2)) / pixels;
    if (ImGui::IsWindowHovered() && ImGui::GetIO().KeyCtrl)
        zoom_ = std::clamp(zoom_ * std::pow(1.2F, ImGui::GetIO().MouseWheel), 1.0F, 8.0F);
    const float scale = std::max(std::min(fit.x, fit.y), 1e-3F) * zoom_;
    const glm::vec2 low = cursor();
    const bool clicked = ImGui::InvisibleButton("page", im(glm::max(pixels * scale, 1.0F)));
    draw_checkers(low, low + pixels * scale, px(10) * zoom_);
    draw_fitted(rows_.studio.pictures.texture(book.atlas, page.image, page.premultiplied), pixels, low,
                low + pixels * scale);

    std::vector<AtlasFrame> frames;
    for (const Sprite& sprite : book.frames) frames.push_back(sprite.source);
    if (guess_)
        frames = grid_frames(page.image, {.columns = guess_->columns, .rows = guess_->rows, .frames = guess_->frames})
                     .value_or(frames);
    const auto [first, last] = frame_range(emitter.animation, book);
    for (Integer i = 0; i < std::min<Integer>(std::ssize(frames), 1024); ++i) {
        const AtlasFrame& frame = frames[static_cast<std::size_t>(i)];
        if (frame.page != page_) continue;
        const glm::vec2 from = low + glm::vec2(frame.rect) * scale;
        const glm::vec2 to = from + glm::vec2(frame.rect.z, frame.rect.w) * scale;
        const bool chosen = guess_ || (i >= first && i <= last);
        if (!chosen) canvas().AddRectFilled(im(from), im(to), IM_COL32(0, 0, 0, 130));
        canvas().AddRect(im(from), im(to),
                         guess_                                   ? color::warning
                         : static_cast<std::size_t>(i) == playing ? color::text
                         : chosen                                 ? color::accent_medium
                                                                  : color::hovered);
        if (to.x - from.x > px(18))
            canvas().AddText(im(from + px(2)), chosen ? color::text : color::dim, std::to_string(i).c_str());
        probe(fmt::format("frame/{}", i), from, to);
        if (clicked && !guess_ && ImGui::IsMouseHoveringRect(im(from), im(to))) choose_frame(emitter.animation, i);
    }
}

void AtlasPanel::draw() {
    Tab& tab = rows_.tab();
    Emitter* emitter = tab.selected_emitter();
    const std::size_t index = tab.selected().value_or(0);
    if (emitter == nullptr || index >= tab.plan->emitters.size())
        return paragraph("Select an emitter to see its texture.");
    const std::shared_ptr<const Flipbook> book = tab.plan->emitters[index].assets.sprites;
    if (emitter->texture.path.empty() || !book->atlas) {
        paragraph("Drop an image, an atlas or a folder of frames on the window.");
        if (button("Choose a texture…", true)) rows_.documents.ask_for_texture();
        return;
    }
    if (guessed_for_ != book->atlas.get()) guess_.reset();
    const std::size_t playing = previewed_frame(*emitter, *book, tab.playhead.time);
    const Sprite& sprite = book->frames[playing];

    ImGui::BeginChild("settings", {px(260), 0});
    if (book->atlas->plain) {
        draw_guess(*emitter, *book->atlas);
        some_rows(rows_, emitter->texture, "atlas", {"columns", "rows", "frames"});
    }
    some_rows(rows_, emitter->texture, "atlas", {"clip"});
    some_rows(rows_, emitter->animation, "atlas", {"mode", "fps"});
    const std::size_t pages = book->atlas->pages.size();
    if (pages >= book->frames.size()) page_ = sprite.source.page;
    if (auto page = static_cast<double>(page_ + 1);
        pages > 1 && pages < book->frames.size() &&
        number_field(page, {.range = {1, static_cast<double>(pages)}, .step = 0.05, .whole = true}, begin_row("Page"),
                     "page"))
        page_ = static_cast<std::size_t>(page) - 1;
    page_ = std::min(page_, pages - 1);
    paragraph("Click the first frame, and Shift-click the last. Ctrl and the wheel zoom.");
    ImGui::EndChild();

    ImGui::SameLine(0, px(12));
    const float side = std::min(px(130), room().x / 3);
    ImGui::BeginChild("sheet", {room().x - side - px(12), 0}, false,
                      zoom_ > 1 ? ImGuiWindowFlags_HorizontalScrollbar : ImGuiWindowFlags_NoScrollbar);
    draw_page(*emitter, *book, playing);
    ImGui::EndChild();

    ImGui::SameLine(0, px(12));
    const glm::vec2 low = cursor();
    ImGui::Dummy({side, side});
    draw_checkers(low, low + side, px(10));
    draw_fitted(rows_.studio.pictures.texture(sprite.image, *sprite.image, true),
                {sprite.image->width, sprite.image->height}, low, low + side);
    draw_text(fmt::format("Frame {}", playing), low + glm::vec2(0, side), low + glm::vec2(side, side + px(24)),
              color::dim, 0.5F);
}

}  // namespace mote
