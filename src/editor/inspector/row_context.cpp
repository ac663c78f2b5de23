#include "editor/inspector/row_context.h"

#include <algorithm>

namespace mote {

const Diagnostic* RowContext::loss_at(std::string_view pointer, bool deep) {
    if (const std::pair wanted(tab().document.effect(), ExportStyle{settings_.target, tab().flat});
        wanted != losses_of_) {
        losses_of_ = wanted;
        losses_ = find_losses(*wanted.first, wanted.second);
    }
    const auto holds = [](std::string_view outer, std::string_view inner) {
        return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '/');
    };
    const auto found = std::ranges::find_if(losses_.all(), [&](const Diagnostic& loss) {
        return holds(loss.pointer, pointer) || (deep && holds(pointer, loss.pointer));
    });
    return found == losses_.all().end() ? nullptr : &*found;
}

}  // namespace mote
