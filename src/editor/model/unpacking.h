// A pack opens as a copy. Until that is saved, its files wait as a bundle in a folder of Mote's own, where recovery
// after a crash also finds them.
#pragma once

#include "editor/model/document.h"

namespace mote {

/// As a document with no file, in the pack's folder.
Result<Document> unpacked_document(const Path& pack);

/// Copies the waiting files that the document uses to beside `preset`, and has it use those.
Result<void> bring_unpacked_files_along(Document& document, const Path& preset);

}  // namespace mote
