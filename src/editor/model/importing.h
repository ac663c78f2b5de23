#pragma once

// An import has no folder until it is saved, so the files that it makes wait in one of Mote's own.
#include "convert/import.h"
#include "editor/model/document.h"

namespace mote {

/// As a document with no file, in the source's folder.
Result<Document> imported_document(Imported imported, const Path& source);

/// Copies the waiting files that the document uses to beside `preset`, and has it use those.
Result<void> bring_imported_files_along(Document& document, const Path& preset);

}  // namespace mote
