/* A capture brings its own shaders, and a driver trusts that a shader fits its pipeline's layout.
 */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Refuses SPIR-V, as the compiler wrote it, that declares a resource which the renderer does not
 * bind or needs a feature that it does not turn on. `options` are its RenderVariant's. */
bool render_vet(Bytes code, unsigned options, Error *error);
