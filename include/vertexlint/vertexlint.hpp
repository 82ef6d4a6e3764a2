#pragma once

/// Everything that an engine needs to describe a layout and check it against a shader. Documents, glTF, WebGL,
/// planning, decoding, pictures and the adapters for other libraries each have a header of their own.

#include "assert.hpp"
#include "builder.hpp"
#include "by_name.hpp"
#include "fits.hpp"
#include "fix.hpp"
#include "layout_key.hpp"
#include "members.hpp"
#include "owned.hpp"
#include "struct.hpp"
#include "validate.hpp"
#include "version.hpp"
#include "wgsl.hpp"
