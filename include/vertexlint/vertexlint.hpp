#pragma once

/// Everything that an engine needs to describe a layout and check it against a shader. Documents, glTF, WebGL,
/// planning, decoding, pictures and the adapters for other libraries each have a header of their own.

#include "core/builder.hpp"
#include "core/by_name.hpp"
#include "core/fits.hpp"
#include "core/fix.hpp"
#include "core/layout_key.hpp"
#include "core/members.hpp"
#include "core/owned.hpp"
#include "core/shader_module.hpp"
#include "core/struct.hpp"
#include "core/validate.hpp"
#include "core/version.hpp"
