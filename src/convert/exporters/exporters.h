#pragma once

#include "convert/export.h"
#include "convert/exporters/export_files.h"

namespace mote {

/// Collects what a target cannot express. A row is lost unless the target says otherwise, so a new parameter is
/// listed without any exporter knowing of it.
class Losses {
public:
    explicit Losses(std::string_view target) : target_(target) {}

    /// Lists each row that is in use and is not `carried`. Carrying a record carries all that is in it.
    void all_but(const Record& record, std::initializer_list<std::string_view> carried) { list(record, "", carried); }
    /// `instead` says what the target does with the row.
    void when(bool lost, std::string_view row, std::string_view instead);

    std::string pointer;  ///< That rows are relative to.
    Diagnostics found;

private:
    void list(const Record& record, const std::string& prefix, std::span<const std::string_view> carried);

    std::string_view target_;
};

/// Only sprites that an emitter makes by itself can be exported.
bool is_exported(const Emitter& emitter);

bool is_random(const Value& value);
bool is_random(const Track& track);
/// Whether it is a range that is not sampled evenly between its ends, or else a palette.
bool is_uneven(const Value& value);

struct BirthSample {
    glm::dvec3 position, velocity;  ///< From the emitter's place.
};
/// Births by the emitter's own shape and initializers.
std::vector<BirthSample> sample_births(const Plan& plan, std::size_t emitter, Integer count);

/// The colour at a share of an average life, with the alpha curve and the fades.
glm::dvec4 faded_color(const Emitter& emitter, double t);
/// The frames that the animation may show, in playing order.
std::vector<Sprite> frames_shown(const EmitterPlan& plan);

Exported export_bundle(Effect effect, const ExportRequest& request, const OutputRules& rules);
Result<std::string> make_pack(Effect effect, const ExportRequest& request, const Mark& mark);
Exported export_shaders(const Plan& plan, const ExportRequest& request, const OutputRules& rules);
void export_godot(const Plan& plan, const std::string& stem, const ExportStyle& style, ExportFiles& files);
void export_cocos(const Plan& plan, const std::string& stem, ExportFiles& files);

void find_godot_losses(const Effect& effect, Emitter& emitter, const ExportStyle& style, Losses& losses);
void find_cocos_losses(const Effect& effect, Emitter& emitter, Losses& losses);

}  // namespace mote
