#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace mote {

/// Hand-written code that printed code calls. Its files are pieces parted by blank lines, and each piece defines the
/// first name in it that begins with "mote_", comments aside.
class ShaderLibrary {
public:
    /// They must outlive it. A later file's piece takes the place of an earlier one's.
    explicit ShaderLibrary(std::span<const std::string_view> files);

    /// The pieces that the code needs, each after those that it needs in turn.
    [[nodiscard]] std::string pieces_for(std::string_view code) const;

private:
    void add_pieces(std::string_view code, std::set<std::string_view>& added, std::string& text) const;

    std::map<std::string_view, std::string_view> pieces_;
};

}  // namespace mote
