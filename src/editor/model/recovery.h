#pragma once

#include <map>

#include "editor/model/document.h"
#include "platform/system.h"

namespace mote {

/// Keeps unsaved work on disk. Each running editor has a folder of its own, which it locks.
class Recovery {
public:
    explicit Recovery(Path root);
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;
    /// Leaves what it holds for the next start. Call `keep` with nothing first, if all is saved or discarded.
    ~Recovery();

    /// The work of editors that are no longer running. Its files move to this editor's folder, until the next `keep`.
    std::vector<Document> take_abandoned();

    /// Makes the folder hold just those of the documents that are unsaved.
    Result<void> keep(std::span<const Document* const> documents);

private:
    Path root_, own_;
    std::optional<FileLock> lock_;
    std::map<Path, std::shared_ptr<const Effect>> written_;
};

}  // namespace mote
