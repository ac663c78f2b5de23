#pragma once

// Which of an effect's files go into a bundle or a pack.

#include "convert/export.h"
#include "convert/exporters/bundle_assets.h"

namespace mote {

/// Where shipped files go. Each function returns the path by which a preset is then to name what it was given.
class Shipment {
public:
    /// Ships a nested preset's own files, and returns the preset as it then is.
    using ShipNested = std::function<Result<Effect>(Shipment&)>;

    virtual Result<std::string> add(const BundledAsset& asset, bool is_mesh) = 0;
    virtual Result<std::string> add_preset(const std::string& stem, const ShipNested& ship) = 0;

protected:
    ~Shipment() = default;
};

/// Ships each texture and mesh that the effect or a variant draws, and each preset that they nest. Clears the paths of
/// the rest.
Result<void> ship_files(Effect& effect, const ExportRequest& request, Shipment& shipment);

/// A warning at each path that is cleared.
Diagnostics find_unshipped_files(Effect effect, std::string_view target);

}  // namespace mote
