#pragma once

#include "draw/layer_stack.h"

namespace mote {

/// The colour that an expression layer leaves. Throws BadLayer, with the place, for an error or past a limit.
Rgba run_layer_code(DrawRecorder& draw, const ExpressionLayer& layer, const LayerInputs& inputs, const Vec2& uv,
                    const Rgba& color);

}  // namespace mote
