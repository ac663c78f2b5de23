#pragma once

// The inspector's rows come from the parameters' declarations. Each control is known to the probe by its JSON pointer.

#include "editor/inspector/row_context.h"
#include "editor/model/search.h"
#include "editor/widgets/number.h"

namespace mote {

/// A row, and what it needs to know about its surroundings.
struct Row {
    RowContext& context;
    const Field& field;
    const Field& untouched;
    std::string pointer;

    [[nodiscard]] NumberStyle style() const;
};

/// Draws a label, and leaves the cursor where the controls begin. Returns their width.
float begin_row(std::string_view label, std::string_view tip = {}, ImU32 shade = color::dim);
/// Likewise, with a way back to the default and one to a parameter.
float begin_row(const Row& row);
[[nodiscard]] bool is_pointed_at(glm::vec2 low, glm::vec2 high);
/// A button over the end of a row's label, which leaves the cursor where it is.
bool label_button(float right, const char* glyph, std::string_view tip, bool lit = false);
/// One of those, that drops the shown variant's override.
void offer_revert(Tab& tab, const std::string& pointer, float right);
/// One that binds the row to a parameter, if it can be bound. Returns whether it is there.
bool offer_binding(const Row& row, bool pointed, float right);
/// One that gives the other selected emitters this row, if they differ in it. Returns whether it is there.
bool offer_alike(RowContext& context, const std::string& pointer, float right);
/// The line under a row that a parameter multiplies.
void factor_row(const std::string& parameter);
/// For a row's further lines.
float begin_sub_row(std::string_view label);

/// Draws the rows that are relevant. With a search, only those that match it, at any depth.
void draw_rows(RowContext& context, const Record& record, const std::string& pointer, std::string_view search = {});
void draw_row(const Row& row, std::string_view search = {});

bool vector_field(double* parts, int count, NumberStyle style, float width, const std::string& name);
void list_rows(const Row& row, const List& list, std::string_view search);
void named_file_rows(const Row& row, NamedFiles& files);
void value_row(const Row& row, Value& value);
void key_value_row(const Row& row, TrackKey& key);
void track_row(const Row& row, Track& track);
void text_row(const Row& row, std::string& value);
/// The menu of a row that names a file. Open it as "files".
void file_menu(const Row& row, std::string& value);
void anchor_row(const Row& row, Anchor& anchor);
void parameter_rows(const Row& row, Parameters& parameters);
/// For those of the selected nested effect.
void setting_rows(const Row& row, Parameters& settings);

}  // namespace mote
