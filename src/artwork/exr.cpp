#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStdIO.h>
#include <fmt/core.h>

#include "artwork/artwork.h"
#include "asset/deep_image.h"
#include "effect/text.h"

namespace mote {
namespace {

constexpr int most_exr_channels = 256;

/// The one of that name, or else a layer's: a renderer's "Combined" before any other. Empty if there is none.
std::string exr_channel(const Imf::ChannelList& channels, const std::string& wanted) {
    if (channels.findChannel(wanted) != nullptr) return wanted;
    std::string found;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        const std::string name = channel.name();
        if (name.ends_with("." + wanted) && (found.empty() || name.find("Combined.") != std::string::npos))
            found = name;
    }
    return found;
}

glm::i64vec2 size_of_window(const Imath::Box2i& window) {
    return glm::i64vec2(window.max.x, window.max.y) - glm::i64vec2(window.min.x, window.min.y) + std::int64_t{1};
}

/// The OpenEXR of Debian unstable reads an uncompressed file that is cut short, and does not say so.
bool lacks_plain_pixels(Imf::IStream& stream, int version, std::size_t file_size) {
    constexpr std::int64_t offset_row_and_length = 16;
    stream.seekg(8);
    Imf::Header header;
    header.readFrom(stream, version);
    const glm::i64vec2 size = size_of_window(header.dataWindow());
    std::int64_t least = header.hasTileDescription() ? 0 : offset_row_and_length * size.y;
    for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry) {
        const Imf::Channel& channel = entry.channel();
        least += size.x / channel.xSampling * (size.y / channel.ySampling) * (channel.type == Imf::HALF ? 2 : 4);
    }
    return header.compression() == Imf::NO_COMPRESSION && stream.tellg() + static_cast<std::size_t>(least) > file_size;
}

}  // namespace

Result<Image> decode_exr(std::string_view bytes) try {
    // The library takes memory by the header's sizes, before they can be looked at.
    Imf::Header::setMaxImageSize(largest_image_side, largest_image_side);
    Imf::Header::setMaxTileSize(largest_image_side / 4, largest_image_side / 4);
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    Imf::InputFile file(stream, 0);
    const Imath::Box2i stored = file.header().dataWindow();
    const Imath::Box2i shown = file.header().displayWindow();
    const glm::i64vec2 size = size_of_window(stored);
    const glm::i64vec2 whole = size_of_window(shown);
    for (const glm::i64vec2& sides : {size, whole}) {
        if (const Result<void> fits = check_image_size(sides.x, sides.y); !fits) return failure(fits.error());
    }
    const Imf::ChannelList& channels = file.header().channels();
    int count = 0;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) ++count;
    if (count > most_exr_channels) return failure(fmt::format("more than the limit of {} channels", most_exr_channels));

    std::array names{exr_channel(channels, "R"), exr_channel(channels, "G"), exr_channel(channels, "B"),
                     exr_channel(channels, "A")};
    const bool is_grey = names[0].empty();
    if (is_grey)
        names = {count == 1 ? channels.begin().name() : exr_channel(channels, "Y"), "", "", count == 1 ? "" : names[3]};
    if (names[0].empty()) return failure("the EXR image has no channel of red or of grey");
    std::vector light(static_cast<std::size_t>(size.x * size.y), glm::vec4(0, 0, 0, 1));
    Imf::FrameBuffer planes;
    for (int part = 0; const std::string& name : names) {
        if (!name.empty())
            planes.insert(name, Imf::Slice::Make(Imf::FLOAT, &light[0][part], stored, sizeof(glm::vec4)));
        ++part;
    }
    file.setFrameBuffer(planes);
    file.readPixels(stored.min.y, stored.max.y);
    stream.clear();
    if (lacks_plain_pixels(stream, file.version(), bytes.size()))
        return failure("the EXR image cannot be read: it is truncated");

    // A renderer may store only the part of each frame that is not empty.
    std::vector colors(static_cast<std::size_t>(whole.x * whole.y), glm::vec4(0));
    for (std::int64_t i = 0; const glm::vec4& own : light) {
        const glm::i64vec2 at(i % size.x + stored.min.x - shown.min.x, i / size.x + stored.min.y - shown.min.y);
        if (at.x >= 0 && at.y >= 0 && at.x < whole.x && at.y < whole.y)
            colors[static_cast<std::size_t>(at.y * whole.x + at.x)] =
                color_of_light(is_grey ? glm::vec4(glm::vec3(own.r), own.a) : own);
        ++i;
    }
    return deep_image(static_cast<int>(whole.x), static_cast<int>(whole.y), colors);
} catch (const std::exception& error) {
    const std::string_view words = error.what();
    return failure(
        "the EXR image cannot be read: " +
        valid_utf8(trimmed(words.substr(words.find("\".") == std::string_view::npos ? 0 : words.find("\".") + 2))));
}

}  // namespace mote
