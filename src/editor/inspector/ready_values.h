#pragma once

// Gradients, curves and colours to pick by their pictures: Mote's own, and those saved in the project.

#include "editor/inspector/row_context.h"
#include "editor/widgets/number.h"

namespace mote {

/// The items of a menu, with a way to save this track there.
void offer_ready_tracks(RowContext& context, Track& track, const NumberStyle& style);

/// A colour, whose picker has swatches.
bool swatch_field(RowContext& context, glm::dvec4& rgba, float width);

/// The selected emitter's texture and colour, each as a picture that opens its choices.
void draw_look(RowContext& context);

}  // namespace mote
