// Which of an effect's files go into a bundle or a pack.
#pragma once

#include "convert/export.h"
#include "convert/exporters/bundle_assets.h"

namespace mote {

/// Gives each texture and mesh that is drawn to `place`, which returns its new path. Clears the paths of the rest.
Result<void> ship_files(Effect& effect, const ExportRequest& request,
                        const std::function<Result<std::string>(const BundledAsset&, bool is_mesh)>& place);

/// A warning at each path that is cleared.
Diagnostics find_unshipped_files(Effect effect, std::string_view target);

}  // namespace mote
