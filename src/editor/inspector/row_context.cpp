#include "editor/inspector/row_context.h"
#include "effect/row_pointer.h"

#include <algorithm>

namespace mote {

const Effect* RowContext::selected_nested() const {
    const std::optional<PartRef> part = tab().selected_part();
    const auto& loaded = tab().plan->assets.nested;
    const bool is_there =
        part && part->kind == PartRef::Kind::Nested && part->index < loaded.size() && loaded[part->index];
    return is_there ? &loaded[part->index]->effect : nullptr;
}

const Diagnostic* RowContext::loss_at(std::string_view pointer, bool deep) {
    if (const std::pair wanted(tab().document.effect(), ExportStyle{settings_.target, tab().flat});
        wanted != losses_of_) {
        losses_of_ = wanted;
        losses_ = find_losses(*wanted.first, wanted.second);
    }
    const auto found = std::ranges::find_if(losses_.all(), [&](const Diagnostic& loss) {
        return lies_within(pointer, loss.pointer) || (deep && lies_within(loss.pointer, pointer));
    });
    return found == losses_.all().end() ? nullptr : &*found;
}

}  // namespace mote
