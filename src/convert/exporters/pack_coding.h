// A pack's parts as bytes. The readers are in src/asset/pack.
#pragma once

#include "convert/exporters/bundle_assets.h"

namespace mote {

class ByteWriter {
public:
    void byte(std::size_t value) { written += static_cast<char>(value); }
    void u32(std::size_t value);
    void u64(std::uint64_t value);
    void f64(double value);
    void bytes(std::string_view value);
    void deflated(std::string_view value);

    std::string written;
};

/// `files` are those that the atlas was read from. A page that is one of them stays as it is, so a JPEG stays small.
std::string write_packed_texture(const Atlas& atlas, const BundledAsset& files);
std::string write_packed_mesh(const Mesh& mesh);

}  // namespace mote
