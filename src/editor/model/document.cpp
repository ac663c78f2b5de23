#include "editor/model/document.h"

#include <fmt/core.h>
#include <algorithm>

#include "editor/model/selection.h"
#include "effect/text.h"
#include "platform/system.h"

namespace mote {
namespace {

/// The label of the first row that differs.
std::string first_change(const Fields& before, const Fields& after) {
    for (std::size_t i = 0; i < before.size() && before.size() == after.size(); ++i) {
        if (before[i].key != after[i].key || same_value(before[i], after[i])) continue;
        const FieldValue& a = before[i].value;
        const FieldValue& b = after[i].value;
        std::string deeper;
        if (const auto* inner = std::get_if<Record>(&a)) {
            deeper = first_change(inner->fields(), std::get<Record>(b).fields());
        } else if (const auto* optional = std::get_if<OptionalRecord>(&a);
                   optional != nullptr && optional->present() && std::get<OptionalRecord>(b).present()) {
            deeper = first_change(optional->record().fields(), std::get<OptionalRecord>(b).record().fields());
        } else if (const auto* items = std::get_if<List>(&a);
                   items != nullptr && items->size() == std::get<List>(b).size()) {
            for (std::size_t k = 0; k < items->size() && deeper.empty(); ++k)
                deeper = first_change(items->at(k).fields(), std::get<List>(b).at(k).fields());
        }
        return deeper.empty() ? lower_case(label_of(before[i])) : deeper;
    }
    return "";
}

std::string describe_change(Effect before, Effect after) {
    const auto changed = std::ranges::mismatch(before.emitters, after.emitters).in2;
    const bool one_emitter = before.emitters.size() == after.emitters.size() && changed != after.emitters.end();
    return "Change " + first_change(fields(before), fields(after)) + (one_emitter ? " of " + changed->name : "");
}

std::shared_ptr<const Effect> with_ids(Effect effect, const Effect& before = {}) {
    give_ids(effect, before);
    return std::make_shared<const Effect>(std::move(effect));
}

}  // namespace

Document::Document(Effect effect, Path folder)
    : steps_{{with_ids(std::move(effect)), "Start"}}, saved_(steps_[0].effect), folder_(std::move(folder)) {}

std::optional<Document> Document::open(const Path& path, Diagnostics& diagnostics) {
    Document document({}, std::filesystem::absolute(path).parent_path());
    document.path_ = std::filesystem::absolute(path);
    if (!document.reload(diagnostics)) return std::nullopt;
    document.steps_ = {{document.saved_, "Open"}};
    document.current_ = 0;
    return document;
}

std::string Document::title() const {
    return !path_.empty() ? text_of(path_.filename()) : effect()->name.empty() ? "Untitled" : effect()->name;
}

const Diagnostics& Document::warnings() {
    std::optional<Diagnostics>& warnings = steps_[current_].warnings;
    if (!warnings) read_preset(write_preset(*effect()), warnings.emplace());
    return *warnings;
}

Result<void> Document::edit(const Effect& effect, std::string name) {
    if (effect == *this->effect()) return {};
    Diagnostics diagnostics;
    read_preset(write_preset(effect), diagnostics);
    if (const Diagnostic* error = diagnostics.first_error()) return failure(error->message);
    steps_.resize(current_ + 1);
    if (!in_gesture_)
        steps_.push_back({nullptr, name.empty() ? describe_change(*steps_.back().effect, effect) : std::move(name)});
    steps_.back().effect = with_ids(effect, *steps_[current_].effect);
    steps_.back().warnings = std::move(diagnostics);
    current_ = steps_.size() - 1;
    in_gesture_ = true;
    return {};
}

void Document::go_to(std::size_t step) {
    end_gesture();
    if (step < steps_.size()) current_ = step;
}

Result<void> Document::save_as(const Path& path) {
    const Path target = std::filesystem::absolute(path);
    const auto moved = [&](const std::shared_ptr<const Effect>& effect) {
        if (target.parent_path() == folder_) return effect;
        Effect copy = *effect;
        relocate(copy, folder_, target.parent_path());
        return std::make_shared<const Effect>(std::move(copy));
    };
    std::string text = write_preset(*moved(effect()), base_text_);
    if (Result<void> written = write_file(target, text); !written) return written;
    for (Step& step : steps_) step.effect = moved(step.effect);
    path_ = target;
    folder_ = target.parent_path();
    saved_ = effect();
    base_text_ = text_on_disk_ = std::move(text);
    end_gesture();
    return {};
}

bool Document::changed_on_disk() {
    if (path_.empty()) return false;
    const Result<std::string> text = read_file(path_, largest_preset_bytes);
    if (!text) saved_ = nullptr;  // Closing would now lose the only copy.
    return text && (*text != text_on_disk_ || (!saved_ && text_on_disk_ == write_preset(*effect(), base_text_)));
}

std::optional<std::string> Document::what_a_save_would_lose() const {
    if (std::error_code absent; !std::filesystem::exists(path_, absent)) return std::nullopt;
    const Result<std::string> text = read_file(path_, largest_preset_bytes);
    if (!text) return "It can no longer be read: " + text.error() + ".";
    if (*text == base_text_ || trimmed(*text).empty()) return std::nullopt;
    if (Diagnostics diagnostics; !read_preset(*text, diagnostics))
        return fmt::format("Another program has changed it, and it cannot be read.\n{}",
                           describe(title(), *diagnostics.first_error()));
    if (*text == text_given_up_) return std::nullopt;
    return "Another program has changed it since these edits began.";
}

bool Document::reload(Diagnostics& diagnostics) {
    const Result<std::string> text = read_file(path_, largest_preset_bytes);
    if (!text) diagnostics.error("", text.error());
    text_on_disk_ = text.value_or("");
    std::optional<Effect> read = text ? read_preset(*text, diagnostics) : std::nullopt;
    saved_ = read ? with_ids(*std::move(read), *effect()) : nullptr;
    if (saved_) base_text_ = text_on_disk_;
    if (saved_ && *saved_ != *effect()) {
        steps_.resize(++current_);
        steps_.push_back({saved_, "Reload from disk"});
    }
    end_gesture();
    return saved_ != nullptr;
}

void Document::keep_own_version() {
    text_given_up_ = text_on_disk_ = read_file(path_, largest_preset_bytes).value_or("");
    if (base_text_.empty()) base_text_ = text_on_disk_;  // For its comments.
    saved_ = nullptr;
}

void Document::resume(const Path& path, std::string base_text) {
    path_ = path;
    text_on_disk_ = base_text_ = std::move(base_text);
}

}  // namespace mote
