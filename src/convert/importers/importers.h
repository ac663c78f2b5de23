#pragma once

// One reader for each format. Each adds its emitters to an Import, or throws ImportError.
#include <fmt/format.h>

#include <map>

#include "convert/import.h"
#include "effect/json.h"
#include "effect/text.h"

namespace pugi {
class xml_node;
}

namespace mote {

/// 100 of another tool's pixels are a metre.
inline constexpr double pixel = 0.01;

class ImportError : public std::runtime_error {
public:
    explicit ImportError(const Diagnostic& why, ImportFailure::Kind kind = ImportFailure::Kind::Faulty)
        : std::runtime_error(why.message), failure{why, kind} {}
    ImportFailure failure;
};

/// An import in progress.
class Import {
public:
    Import(Path folder, const Path& texture, const Files& files);

    /// The reference lasts until the next call.
    Emitter& add_emitter(std::string_view name);
    /// Says what did not carry over exactly. `place` is in the source's own words.
    void note(std::string_view place, std::string_view what) { result.notes.warn(valid_utf8(place), valid_utf8(what)); }

    /// Gives the last emitter the images of these names as its frames, and returns the largest's size in pixels.
    /// With `columns`, they make a grid. `embedded` is base64, for when the one file that is named is not there.
    std::optional<glm::dvec2> use_images(std::string_view place, const std::vector<std::string>& names,
                                         std::string_view embedded = {}, int columns = 0);

    /// Gives the last emitter these images as its frames. With `columns`, they make a grid.
    glm::dvec2 use_sheet(std::vector<Image> images, int columns);

    /// Returns the path that stands for it.
    std::string add_file(NewFile content);

    struct NamedImage {
        std::string path{};  ///< Empty if the file is no image, so that no export can ever bring it along.
        std::optional<glm::dvec2> size{};
        bool is_opaque = false;
    };
    /// Each notes what is wrong with the file.
    NamedImage name_image(std::string_view place, const Path& file);
    std::optional<Image> read_image(std::string_view place, const Path& file);
    std::optional<std::string> name_mesh(std::string_view place, const Path& file);

    [[nodiscard]] const Files& files() const { return files_; }

    Imported result;

private:
    struct Found {
        Result<Image> image;
        std::string path;  ///< Empty if Mote could not read it from there.
        bool exists = true;
    };
    [[nodiscard]] Found find_image(std::string_view name) const;

    Path folder_;
    Files files_;
    Path texture_;
    std::optional<Atlas> given_;
    std::map<Path, NamedImage> named_images_;
};

/// Base64, perhaps gzipped.
Result<Image> decode_embedded(std::string_view base64);

/// Takes white space, and a comma for the decimal point. Throws if the text is not one number.
double number_in(std::string_view text, std::string_view place, int line = 0);

// Pieces of presets and of expressions.
Value between(double a, double b, Quantity quantity = Quantity::Number);
/// Between two directions in the xy plane, in degrees anticlockwise from +x.
Launch fan(double from, double to);
/// One key for each time; a single value if they are all the same.
Track track_through(std::vector<TrackKey> keys);
std::string code_of(double number);
/// A number, or a range between two.
std::string draw_code(double a, double b);
/// Straight lines through the points, as `share` runs over them.
std::string curve_code(std::span<const glm::dvec2> points, std::string_view share);
/// Adds a line to the list's last stage if that is an expression, and otherwise starts one.
void add_code(std::vector<Stage>& stages, const std::string& line);
/// Has the step move the particle at a velocity that is worked out at the step's end, as these formats do.
void add_steering(Emitter& emitter, const std::string& velocity);

/// A cocos or Starling emitter's values as text, by their cocos keys in lower case.
struct DesignerFile {
    struct Entry {
        std::string key, text;
    };
    std::map<std::string, Entry, std::less<>> values{};
    bool starling = false;

    void add(const std::string& key, std::string text) { values[lower_case(key)] = {key, std::move(text)}; }
    [[nodiscard]] bool is_emitter() const {
        return values.contains("maxparticles") || values.contains("particlelifespan");
    }
};
DesignerFile read_plist(const pugi::xml_node& root);
DesignerFile read_pex(const pugi::xml_node& root);
DesignerFile read_designer_json(const Json& json);

void import_designer(const DesignerFile& file, Import& import);
void import_libgdx(std::string_view text, Import& import);
void import_pixi(const Json& json, Import& import);
void import_godot(const Path& file, Import& import);
void import_unity(const Path& file, Import& import);

}  // namespace mote
