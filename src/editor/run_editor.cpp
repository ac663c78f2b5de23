#include "editor/run_editor.h"
namespace mote {
Result<void> run_editor(std::span<const Path>) {
    return {};
}
}  // namespace mote
