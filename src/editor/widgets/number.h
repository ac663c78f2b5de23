#pragma once

#include "editor/widgets/basics.h"
#include "effect/fields.h"

namespace mote {

struct NumberStyle {
    Range range{};
    double step = 0;  ///< For each pixel dragged; 0 picks one.
    std::string unit{};
    double shown_per_stored = 1;  ///< For lengths that are shown in pixels.
    bool whole = false;
    ImU32 mark = 0;  ///< A stripe in an axis's colour.
};

/// Drag it to change it, or click it to type. Shift drags finely.
bool number_field(double& value, const NumberStyle& style, float width, const std::string& name);

/// Both ends as numbers, with a two-ended slider between them.
bool range_field(double& low, double& high, const NumberStyle& style, float width, const std::string& name);

/// To the last decimal place that a change of `resolution` shows in.
double snapped(double value, double resolution);
/// The least of 1, 2, 5, 10 and so on that is not below a positive value.
double round_up(double value);

}  // namespace mote
