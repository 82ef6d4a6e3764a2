// The table of rules, which whoever includes it reads through a macro:
//
//   VERTEXLINT_DETAIL_RULE(enumerator, name, kind, group, language of the example, summary, reason, example)
//
// - Enumerators keep their values, so a new rule goes last.
// - The kind is a `RuleKind`. Every default level follows from it.
// - The group names the file in `src/core/words` that must word the rule. `reader` is for a rule that makes no finding,
//   since a reader reports it where it meets it.
// - The example is the bad one and the good one at once: `<<bad|good>>` marks where they differ. A test runs both.

VERTEXLINT_DETAIL_RULE(stride_alignment, "stride-alignment", refusal, layout, json,
 "arrayStride is not a multiple of 4",
 "Every element of a vertex buffer must start on a 4-byte boundary, so the data needs padding at the end of each. To move data that is already written, use a `Repacker`, or `vertexlint repack` for a mesh.",
 R"x({"arrayStride": <<6|8>>, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "unorm16x2"}]})x")

VERTEXLINT_DETAIL_RULE(stride_limit, "stride-limit", refusal, layout, json,
 "arrayStride exceeds maxVertexBufferArrayStride",
 "The stride is the size of one element, and is at most 2048 by default. A larger one is usually the size of the whole buffer.",
 R"x({"arrayStride": <<3600|12>>, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]})x")

VERTEXLINT_DETAIL_RULE(offset_alignment, "offset-alignment", refusal, layout, json,
 "An offset is not a multiple of min(4, size of the format)",
 "A format of 4 bytes or more starts at a multiple of 4, and a smaller one at a multiple of its size. If the data really lies there, move it with a `Repacker`, or with `vertexlint repack` for a mesh.",
 R"x({"arrayStride": 16, "attributes": [
  {"shaderLocation": 0, "offset": 0, "format": "unorm8x2"},
  {"shaderLocation": 1, "offset": <<2|4>>, "format": "float32x3"}]})x")

VERTEXLINT_DETAIL_RULE(attribute_out_of_bounds, "attribute-out-of-bounds", refusal, layout, json,
 "An attribute ends past the stride",
 "An attribute lies within one element. With a stride of 0, it must end within `maxVertexBufferArrayStride`. The start of the data in a buffer belongs in `setVertexBuffer`, not in the offset.",
 R"x({"arrayStride": <<16|20>>, "attributes": [
  {"shaderLocation": 0, "offset": 0, "format": "float32x3"},
  {"shaderLocation": 1, "offset": 12, "format": "float32x2"}]})x")

VERTEXLINT_DETAIL_RULE(location_limit, "location-limit", refusal, layout, json,
 "shaderLocation is not below maxVertexAttributes",
 "The limit on attributes, 16 by default, also bounds their locations, however few there are.",
 R"x({"arrayStride": 4, "attributes": [{"shaderLocation": <<16|15>>, "offset": 0, "format": "float32"}]})x")

VERTEXLINT_DETAIL_RULE(duplicate_location, "duplicate-location", refusal, layout, json,
 "Two attributes have the same shaderLocation",
 "All buffers share one set of locations. Dawn and wgpu refuse a repeat even if the shader does not read it.",
 R"x([{"arrayStride": 12, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]},
 {"arrayStride": 8, "attributes": [{"shaderLocation": <<0|1>>, "offset": 0, "format": "float32x2"}]}])x")

VERTEXLINT_DETAIL_RULE(too_many_buffers, "too-many-buffers", refusal, layout, json,
 "There are more slots than maxVertexBuffers",
 "There are 8 slots by default. Unused ones count, and a draw cannot bind a buffer beyond them.",
 R"x([null, null, null, null, null, null, null,<< null,|>>
 {"arrayStride": 4, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32"}]}])x")

VERTEXLINT_DETAIL_RULE(too_many_attributes, "too-many-attributes", refusal, layout, json,
 "There are more attributes than maxVertexAttributes",
 "There are 16 attributes by default, over all buffers, and a matrix takes one for each column. In compatibility mode, `vertex_index` and `instance_index` each count as one.",
 R"x({"device": {"featureLevel": "compatibility", "limits": {"maxVertexAttributes": <<1|2>>}},
 "module": {"code": "@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4f(); }"},
 "buffers": [{"arrayStride": 4, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32"}]}]})x")

VERTEXLINT_DETAIL_RULE(unknown_format, "unknown-format", refusal, layout, json,
 "A format is not one of the vertex formats",
 "WebGPU has 42 vertex formats, all in lower case. Only those of 32 bits have three components.",
 R"x({"arrayStride": 4, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "unorm8x<<3|4>>"}]})x")

VERTEXLINT_DETAIL_RULE(missing_attribute, "missing-attribute", refusal, layout, json,
 "A vertex input has no attribute",
 "Every `@location` input of the vertex entry point needs an attribute, even if the shader never uses its value.",
 R"x({"module": {"code": "@vertex fn vs(@location(1) p: vec4f) -> @builtin(position) vec4f { return p; }"},
 "buffers": [{"arrayStride": 12, "attributes": [{"shaderLocation": <<0|1>>, "offset": 0, "format": "float32x3"}]}]})x")

VERTEXLINT_DETAIL_RULE(type_mismatch, "type-mismatch", refusal, layout, json,
 "A format is of another family than the input that it feeds",
 "Float, unorm and snorm formats feed `f32` and `f16`, uint formats feed `u32`, and sint formats feed `i32`. The numbers of components need not agree.",
 R"x({"module": {"code": "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }"},
 "buffers": [{"arrayStride": 4, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "<<uint|unorm>>8x4"}]}]})x")

VERTEXLINT_DETAIL_RULE(entry_point, "entry-point", refusal, shader, json,
 "The entry point is absent, ambiguous or of another stage",
 "The name must be that of an entry point of the stage. It may be left out only if the module has exactly one of that stage.",
 R"x({"vertex": {"entryPoint": "<<main|vs>>",
  "module": {"code": "@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }"}}})x")

VERTEXLINT_DETAIL_RULE(missing_feature, "missing-feature", refusal, stage, json,
 "The pipeline needs a feature that the device lacks",
 "An `enable` directive, and some colour formats, need a feature that was requested with the device. Compatibility mode also lacks the `sample_index` and `sample_mask` builtins, and the fine derivatives. A device that lists no features is taken to have them all.",
 R"x({"device": {"features": [<<|"shader-f16">>]},
 "vertex": {"module": {"code": "enable f16; @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }"}}})x")

VERTEXLINT_DETAIL_RULE(interstage_missing, "interstage-missing", refusal, stage, wgsl,
 "A fragment input has no vertex output",
 "Fragment inputs are matched to vertex outputs by location, never by name or order. These locations have nothing to do with those of the vertex inputs.",
 R"x(struct Out { @builtin(position) p: vec4f, @location(0) uv: vec2f }
@vertex fn vs() -> Out { return Out(); }
@fragment fn fs(@location(<<1|0>>) uv: vec2f) {})x")

VERTEXLINT_DETAIL_RULE(interstage_type, "interstage-type", refusal, stage, wgsl,
 "A fragment input has another type than its vertex output",
 "Between the stages, unlike at the vertex inputs, the types must be the same down to the number of components.",
 R"x(struct Out { @builtin(position) p: vec4f, @location(0) color: vec3f }
@vertex fn vs() -> Out { return Out(); }
@fragment fn fs(@location(0) color: vec<<4|3>>f) {})x")

VERTEXLINT_DETAIL_RULE(interstage_interpolation, "interstage-interpolation", refusal, stage, wgsl,
 "An interpolation differs between the stages, or is not allowed",
 "Both stages must use the same interpolation and sampling, once defaults are filled in, and an integer must be `flat`. Compatibility mode has no `linear` and no `sample`, and takes `flat` only with `either`.",
 R"x(struct Out { @builtin(position) p: vec4f, @location(0) <<|@interpolate(flat) >>id: u32 }
@vertex fn vs() -> Out { return Out(); }
@fragment fn fs(@location(0) @interpolate(flat) id: u32) {})x")

VERTEXLINT_DETAIL_RULE(interstage_limit, "interstage-limit", refusal, stage, wgsl,
 "Too many variables, or too high a location, between the stages",
 "`maxInterStageShaderVariables`, 16 by default and 15 in compatibility mode, bounds both the count and the locations. A point list, each four clip distances and some fragment builtins use one up.",
 R"x(struct Out { @builtin(position) p: vec4f, @location(<<16|15>>) uv: vec2f }
@vertex fn vs() -> Out { return Out(); }
@fragment fn fs() {})x")

VERTEXLINT_DETAIL_RULE(target_mismatch, "target-mismatch", refusal, target, json,
 "A colour target does not fit its fragment output",
 "A colour target needs the fragment output at its own index, of its family and with at least its components, unless it has no output and a `writeMask` of 0. Blending that reads the source's alpha needs four.",
 R"x({"vertex": {},
 "fragment": {"module": {"code": "@fragment fn fs() -> @location(0) vec4f { return vec4f(); }"},
              "targets": [{"format": "rgba8<<uint|unorm>>"}]}})x")

VERTEXLINT_DETAIL_RULE(binding_missing, "binding-missing", refusal, draw, json,
 "A draw lacks a vertex buffer or its index buffer",
 "Each slot that has a layout needs a buffer at the draw, even a layout with no attributes. An indexed draw needs an index buffer too.",
 R"x({"buffers": [{"arrayStride": 12, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]}],
 "draws": [{"vertexBuffers": [<<null|{"bufferSize": 36}>>], "vertexCount": 3}]})x")

VERTEXLINT_DETAIL_RULE(binding_alignment, "binding-alignment", refusal, draw, json,
 "A buffer is bound at a misaligned offset",
 "A vertex buffer is bound at a multiple of 4 bytes, and an index buffer at a multiple of the size of an index.",
 R"x({"buffers": [{"arrayStride": 12, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]}],
 "draws": [{"vertexBuffers": [{"bufferSize": 44, "offset": <<6|8>>}], "vertexCount": 3}]})x")

VERTEXLINT_DETAIL_RULE(binding_out_of_bounds, "binding-out-of-bounds", refusal, draw, json,
 "A bound range runs past its buffer",
 "The offset and the size of a binding are in bytes, and together must stay inside the buffer.",
 R"x({"buffers": [{"arrayStride": 12, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]}],
 "draws": [{"vertexBuffers": [{"bufferSize": 48, "offset": 12, "size": <<48|36>>}], "vertexCount": 3}]})x")

VERTEXLINT_DETAIL_RULE(draw_out_of_bounds, "draw-out-of-bounds", refusal, draw, json,
 "A draw needs more bytes than are bound",
 "To read n elements, a draw needs (n - 1) strides and then the bytes up to the end of the last attribute. An indexed draw is checked against its index buffer and its per-instance buffers only.",
 R"x({"buffers": [{"arrayStride": 12, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]}],
 "draws": [{"vertexBuffers": [{"bufferSize": 36}], "vertexCount": <<9|3>>}]})x")

VERTEXLINT_DETAIL_RULE(strip_index_format, "strip-index-format", refusal, draw, json,
 "stripIndexFormat does not fit the topology or the index buffer",
 "The index format decides which value restarts a strip, so the pipeline of an indexed strip must state it. A list must not.",
 R"x({"vertex": {}, "primitive": {"topology": "triangle-strip", "stripIndexFormat": "uint<<32|16>>"},
 "draws": [{"indexBuffer": {"format": "uint16", "bufferSize": 8}, "indexCount": 4}]})x")

VERTEXLINT_DETAIL_RULE(gltf_format, "gltf-format", refusal, reader, json,
 "A glTF accessor has no vertex format",
 "Three components of 8 or 16 bits can be read as four only if the fourth stays inside the stride and the buffer view. Doubles and normalized 32-bit integers have no format at all.",
 R"x({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 24}],
 "bufferViews": [{"buffer": 0, "byteStride": 8, "byteLength": <<22|24>>}],
 "accessors": [{"bufferView": 0, "componentType": 5122, "type": "VEC3", "count": 3}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})x")

VERTEXLINT_DETAIL_RULE(gltf_needs_decoding, "gltf-needs-decoding", refusal, reader, json,
 "A glTF accessor is compressed, sparse or not stored",
 "The GPU reads bytes as they are. Sparse accessors, accessors with no buffer view, and Draco or meshopt data with no fallback must be written out first.",
 R"x({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
 "accessors": [{<<|"bufferView": 0, >>"componentType": 5126, "type": "VEC3", "count": 3}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})x")

VERTEXLINT_DETAIL_RULE(gltf_index_format, "gltf-index-format", refusal, reader, json,
 "A glTF primitive has 8-bit indices",
 "glTF allows indices of 8 bits, and WebGPU does not.",
 R"x({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 44}], "bufferViews": [{"buffer": 0, "byteLength": 44}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
               {"bufferView": 0, "byteOffset": 36, "componentType": <<5121|5123>>, "type": "SCALAR", "count": 3}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}]})x")

VERTEXLINT_DETAIL_RULE(gltf_topology, "gltf-topology", refusal, reader, json,
 "A glTF primitive is a line loop or a triangle fan",
 "WebGPU has no line loops (mode 2) and no triangle fans (mode 6).",
 R"x({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": <<6|4>>}]}]})x")

VERTEXLINT_DETAIL_RULE(webgl_unsupported, "webgl-unsupported", refusal, reader, json,
 "A WebGL attribute set-up has no WebGPU equivalent",
 "WebGPU has no three-component formats below 32 bits, does not turn integers into floats without normalizing, does not normalize 32 bits, has no divisor above 1, and aligns more strictly.",
 R"x({"attributes": [{"index": 0, "size": <<3|4>>, "type": "UNSIGNED_BYTE", "normalized": true}]})x")

VERTEXLINT_DETAIL_RULE(invalid_value, "invalid-value", refusal, arguments, cpp,
 "A caller passed an unknown enum value or a null pointer",
 "C and C++ can hold what a document cannot: a number that is no enumerator, or a count with a null pointer.",
 R"x(const vl::VertexBufferLayout buffer{.step_mode = <<static_cast<vl::VertexStepMode>(7)|vl::VertexStepMode::instance>>};)x")

VERTEXLINT_DETAIL_RULE(invalid_document, "invalid-document", unreadable, reader, json,
 "A document or a glTF file is malformed",
 "The file is not JSON, lacks a required member, repeats a key, or has a value of the wrong kind. vertexlint does not guess, so the pipeline that has the fault is not checked further.",
 R"x({"arrayStride": <<"12"|12>>, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]})x")

VERTEXLINT_DETAIL_RULE(invalid_shader, "invalid-shader", unreadable, shader, wgsl,
 "The declarations of a shader are not valid WGSL",
 "The entry points, or the declarations that they use, break WGSL's rules, or the text still needs a preprocessor. Function bodies are not checked.",
 R"x(struct Out { @builtin(position) p: vec4f, @location(0) m: <<mat2x2f|vec4f>> }
@vertex fn vs() -> Out { return Out(); }
@fragment fn fs() {})x")

VERTEXLINT_DETAIL_RULE(shader_not_found, "shader-not-found", unreadable, reader, json,
 "A shader file cannot be opened",
 "A module's name is a path relative to the document.",
 R"x({"vertex": {"module": "<<meshh|mesh>>.wgsl"}})x")

VERTEXLINT_DETAIL_RULE(unevaluated_location, "unevaluated-location", unreadable, reader, wgsl,
 "A @location is beyond the expressions that vertexlint evaluates",
 "vertexlint evaluates integer literals, constants, operators, conversions between integers, `min`, `max`, `abs` and `clamp`. Beyond those it says so and never guesses.",
 R"x(struct Out { @builtin(position) p: vec4f, @location(<<firstLeadingBit(8u)|3>>) uv: vec2f }
@vertex fn vs() -> Out { return Out(); }
@fragment fn fs() {})x")

VERTEXLINT_DETAIL_RULE(input_limit, "input-limit", unreadable, arguments, json,
 "The input is past one of vertexlint's limits",
 "A document or a shader may have 16 MiB, glTF JSON 256 MiB, and either 128 levels of nesting. A device may have 256 attributes and 256 buffers, a bind group 1024 entries, and a stage 1024 resources and 1024 constants. A repacked mesh may have 2 GiB, and so may the indices that a document draws from files. A module cannot be a device or a pipe.",
 R"x({"vertex": {}, "device": {"limits": {"maxVertexAttributes": <<1000|256>>}}})x")

VERTEXLINT_DETAIL_RULE(attribute_overlap, "attribute-overlap", suspicion, layout_warnings, json,
 "Two attributes share bytes",
 "An offset that was left at 0, or counted in components, makes two attributes read the same bytes. With a shader, only the components that it declares count. Allow it on an attribute that overlaps on purpose.",
 R"x({"arrayStride": 20, "attributes": [
  {"shaderLocation": 0, "offset": 0, "format": "float32x3"},
  {"shaderLocation": 1, "offset": <<0|12>>, "format": "float32x2"}]})x")

VERTEXLINT_DETAIL_RULE(zero_stride, "zero-stride", suspicion, layout_warnings, json,
 "A stride of 0 seems to mean packed",
 "In OpenGL a stride of 0 means packed. In WebGPU it gives every vertex the same element. It is reported if a draw binds exactly one packed element for each vertex or instance, or if a per-vertex range holds two elements or more. With no draw, it is reported if no buffer advances.",
 R"x({"arrayStride": <<0|12>>, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]})x")

VERTEXLINT_DETAIL_RULE(name_mismatch, "name-mismatch", mismatch, layout_warnings, json,
 "A name belongs to something at another location",
 "WebGPU matches by location alone, so swapped locations pass. A label, or a fragment input's name, that is the name of something at another location gives the swap away. An attribute with no label has its member's name. Usual spellings such as `pos` and `inPosition` count as one, and the columns of a matrix must lie in order.",
 R"x({"module": {"code": "@vertex fn vs(@location(0) a: vec4f, @location(1) b: vec4f) -> @builtin(position) vec4f { return a; }"},
 "buffers": [{"arrayStride": 32, "attributes": [
   {"shaderLocation": <<1|0>>, "offset": 0, "format": "float32x4", "label": "a"},
   {"shaderLocation": <<0|1>>, "offset": 16, "format": "float32x4", "label": "b"}]}]})x")

VERTEXLINT_DETAIL_RULE(step_mode_mismatch, "step-mode-mismatch", suspicion, draw, json,
 "A per-vertex buffer seems to hold per-instance data",
 "`stepMode` is `vertex` unless it is given. A per-vertex buffer that holds exactly one element for each instance was probably meant to step per instance. So was one whose struct or data is marked per instance.",
 R"x({"buffers": [{"arrayStride": 8, <<|"stepMode": "instance", >>"attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x2"}]}],
 "draws": [{"vertexBuffers": [{"bufferSize": 800}], "vertexCount": 3, "instanceCount": 100}]})x")

VERTEXLINT_DETAIL_RULE(data_mismatch, "data-mismatch", mismatch, layout_warnings, json,
 "The layout differs from the layout of the data",
 "WebGPU cannot know how the bytes were written. Given that layout, from `data`, a C++ struct or a glTF mesh, vertexlint compares the stride, the offsets and the formats. An attribute with no label belongs to the member at its offset. A format may be narrower or wider where the shader cannot tell.",
 R"x({"buffers": [{"arrayStride": <<12|16>>, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3", "label": "position"}]}],
 "data": [{"arrayStride": 16, "attributes": [{"offset": 0, "format": "float32x3", "label": "position"}]}]})x")

VERTEXLINT_DETAIL_RULE(index_out_of_range, "index-out-of-range", mismatch, draw, json,
 "An index points past a vertex buffer",
 "WebGPU does not look at indices: one that runs past a vertex buffer reads zeros or another vertex. `baseVertex` counts, and in a strip the restart value does not.",
 R"x({"buffers": [{"arrayStride": 12, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]}],
 "draws": [{"vertexBuffers": [{"bufferSize": 36}], "indexCount": 3,
            "indexBuffer": {"format": "uint16", "bufferSize": 8, "indices": [<<1, 2, 3|0, 1, 2>>]}}]})x")

VERTEXLINT_DETAIL_RULE(unknown_key, "unknown-key", suspicion, reader, json,
 "A document has a member that nothing reads",
 "WebGPU ignores a member that it does not have, so a misspelt one silently leaves the default in place.",
 R"x({"arrayStride": 8, "<<stepmode|stepMode>>": "instance", "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x2"}]})x")

VERTEXLINT_DETAIL_RULE(byte_order_mark, "byte-order-mark", notice, reader, json,
 "A WGSL file starts with a byte order mark",
 "Some editors put U+FEFF at the start of a file. vertexlint reads past it, but Dawn refuses a shader that still has it.",
 R"x({"vertex": {"module": {"code": "<<\ufeff|>>@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }"}}})x")

VERTEXLINT_DETAIL_RULE(partial_element, "partial-element", opt_in, draw, json,
 "A bound range ends in the middle of an element",
 "A bound size that is not a whole number of elements, and does not end at the last attribute, suggests that the stride is wrong. It is off because engines often bind the rest of a larger buffer.",
 R"x({"buffers": [{"arrayStride": <<20|36>>, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]}],
 "draws": [{"vertexBuffers": [{"bufferSize": 216}], "vertexCount": 6}]})x")

VERTEXLINT_DETAIL_RULE(portability, "portability", opt_in, layout_warnings, json,
 "A shipping implementation refuses what the specification allows",
 "wgpu refuses or aborts on some valid pipelines: `snorm10-10-10-2`, `unorm8x4-bgra`, an unused slot, a default sampling spelled on one side only, more than 60 components between the stages, a uniform that needs `uniform_buffer_standard_layout`, and a `viewDimension` or a step mode that is left `Undefined`. The message names the version.",
 R"x({"arrayStride": 8, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "<<snorm10-10-10-2|snorm16x4>>"}]})x")

VERTEXLINT_DETAIL_RULE(unused_attribute, "unused-attribute", opt_in, layout_warnings, json,
 "No vertex input reads an attribute",
 "An attribute that nothing reads may be a mistyped location, or bytes stored for nothing. It is off because passes often share a layout.",
 R"x({"module": {"code": "@vertex fn vs(<<|@location(0) p: vec4f>>) -> @builtin(position) vec4f { return vec4f(); }"},
 "buffers": [{"arrayStride": 12, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]}]})x")

VERTEXLINT_DETAIL_RULE(component_filled, "component-filled", opt_in, layout_warnings, json,
 "A vertex input has a y or z that the format lacks",
 "A y or z that the format lacks is always 0. It is off because flat geometry relies on that. A filled w is never reported.",
 R"x({"module": {"code": "@vertex fn vs(@location(0) p: vec3f) -> @builtin(position) vec4f { return vec4f(p, 1); }"},
 "buffers": [{"arrayStride": 12, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x<<2|3>>"}]}]})x")

VERTEXLINT_DETAIL_RULE(partial_shader, "partial-shader", notice, reader, js,
 "A string in a source file is only part of a shader",
 "A string that is interpolated, formatted or joined with a variable is finished only when the program runs, so it is not read. Check the finished text instead. Where the string is asked for by name, as `FILE#NAME`, this is the error `invalid-shader`.",
 R"x(const lit = `@fragment fn fs() -> @location(0) vec4f { return vec4f(<<${brightness}|0.5>>); }`;)x")

VERTEXLINT_DETAIL_RULE(repack_range, "repack-range", mismatch, reader, text,
 "Repacking clamps a value, or takes it to infinity",
 "A value that the new format cannot hold becomes the nearest one that it can, and an integer is never wrapped. Choose a format with more range, or scale the data. Here, texture coordinates that tile are repacked.",
 R"x((0, 4) as float32x2 -> <<unorm16x2|float16x2>>)x")

VERTEXLINT_DETAIL_RULE(buffer_size_limit, "buffer-size-limit", refusal, state, json,
 "A buffer is larger than maxBufferSize",
 "No buffer can be made larger than `maxBufferSize`, which is 256 MiB by default, however little of it is bound. Most adapters allow more if the device asks for it.",
 R"x({<<|"device": {"limits": {"maxBufferSize": 1073741824}},
 >>"buffers": [{"arrayStride": 12, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]}],
 "draws": [{"vertexBuffers": [{"bufferSize": 300000000}], "vertexCount": 3}]})x")

VERTEXLINT_DETAIL_RULE(unevaluated_size, "unevaluated-size", unreadable, resources, text,
 "A size is beyond the expressions that vertexlint evaluates",
 "The length of an array, or an `@align` or a `@size`, is evaluated as a `@location` is, and never guessed. This is reported only by a check that needs the size.",
 R"x(struct Lights { all: array<vec4f, <<firstLeadingBit(8u)|3>> > })x")

VERTEXLINT_DETAIL_RULE(struct_mismatch, "struct-mismatch", mismatch, structs, cpp,
 "A C++ struct differs from the WGSL struct that reads its bytes",
 "WGSL aligns a `vec3f`, a `vec4f` and each column of a `mat3x3f` to 16 bytes, and C++ does not, so a member can shift with no word from WebGPU. Members are paired by name where they can be, and otherwise by place. Members that only pad may be left out on either side. The C++ struct must not be shorter than the WGSL one, since a binding of its size would be refused, and it may be longer unless the shader has an array of it. Here the shader has `struct Uniforms { time: f32, tint: vec4f }`.",
 R"x(struct Uniforms { float time; <<|alignas(16) >>float tint[4]; };)x")

VERTEXLINT_DETAIL_RULE(type_not_found, "type-not-found", unreadable, structs, cpp,
 "A module has no type of that name that a buffer can hold",
 "`type` takes the name of a host-shareable struct or alias, or of a variable in a buffer.",
 R"x(vl::validate(VERTEXLINT_STRUCT(Uniforms, time, tint), shader.type("<<Uniform|Uniforms>>")))x")

VERTEXLINT_DETAIL_RULE(blend_state, "blend-state", refusal, target, json,
 "A target's blend or write mask is invalid",
 "Integer formats cannot be blended, and 32-bit floats need `float32-blendable`. `min` and `max` take only the factor `\"one\"`. A `src1` factor needs `dual-source-blending`, a single target and a `@blend_src(1)` output. A write mask has four bits. In compatibility mode, all targets have the same blend and write mask.",
 R"x({"vertex": {}, "fragment": {"targets": [{"format": "rgba8unorm",
  "blend": {"color": {"operation": "max"<<|, "dstFactor": "one">>}, "alpha": {}}}]}})x")

VERTEXLINT_DETAIL_RULE(depth_stencil_state, "depth-stencil-state", refusal, state, json,
 "The depth-stencil state does not fit its format, the topology or the shader",
 "Depth members need a format with depth, and stencil members one with stencil. A format with depth needs `depthWriteEnabled`, and `depthCompare` if the depth is written or can fail a stencil test. Points and lines take no depth bias, and compatibility mode takes no clamp. A shader that returns `frag_depth` needs a depth format.",
 R"x({"vertex": {}, "depthStencil": {"format": "depth24plus<<|-stencil8>>", "depthWriteEnabled": false,
                                "stencilFront": {"passOp": "replace"}}})x")

VERTEXLINT_DETAIL_RULE(multisample_state, "multisample-state", refusal, state, json,
 "The sample count or alpha to coverage is invalid",
 "WebGPU has 1 or 4 samples. Alpha to coverage needs 4, a first target that is blendable and has alpha, and a shader that does not return `sample_mask`.",
 R"x({"vertex": {}, "multisample": {"count": <<8|4>>}})x")

VERTEXLINT_DETAIL_RULE(primitive_state, "primitive-state", refusal, state, json,
 "The primitive state needs a feature that the device lacks",
 "`unclippedDepth` needs the feature `depth-clip-control`. A misplaced `stripIndexFormat` is `strip-index-format`.",
 R"x({"vertex": {}, "primitive": {"unclippedDepth": true}, "device": {"features": [<<|"depth-clip-control">>]}})x")

VERTEXLINT_DETAIL_RULE(attachment_state, "attachment-state", refusal, state, json,
 "A pipeline has no attachment, or too many bytes for each sample",
 "A complete pipeline needs a colour target or a depth-stencil state. Its colour targets may take 32 bytes for each sample by default, and some formats count for more than they store: `rgba8unorm` counts as 8.",
 R"x({"vertex": {}, "fragment": {"targets": [
  {"format": "rgba32float"}, {"format": "rgba<<32|16>>float"}, {"format": "rgba8unorm"}]}})x")

VERTEXLINT_DETAIL_RULE(pipeline_constant, "pipeline-constant", refusal, state, json,
 "A constant does not fit the shader's overrides",
 "The key of a constant is the `@id` of an override, or its name if it has no `@id`, and the value must fit its type. In a complete pipeline, each override that a stage uses needs a default, or a value in the constants of that stage.",
 R"x({"vertex": {"constants": {"<<scale|7>>": 2}, "module": {"code":
  "@id(7) override scale: f32; @vertex fn vs() -> @builtin(position) vec4f { return vec4f(scale); }"}}})x")

VERTEXLINT_DETAIL_RULE(resource_missing, "resource-missing", refusal, resources, json,
 "An entry point uses a binding that the layout lacks",
 "Each variable that an entry point uses, itself or through the functions that it calls, needs an entry with its `@binding` in the layout of its `@group`. An entry that nothing uses does no harm.",
 R"x({"vertex": {"module": {"code": "@group(0) @binding(1) var<uniform> p: vec4f; @vertex fn vs() -> @builtin(position) vec4f { return p; }"}},
 "layout": {"bindGroupLayouts": [{"entries": [{"binding": <<0|1>>, "visibility": 1, "buffer": {}}]}]}})x")

VERTEXLINT_DETAIL_RULE(resource_visibility, "resource-visibility", refusal, resources, json,
 "An entry point uses a binding that its stage cannot see",
 "The `visibility` of an entry is the sum of the stages that may use it: 1 for vertex, 2 for fragment and 4 for compute.",
 R"x({"vertex": {"module": {"code": "@group(0) @binding(1) var<uniform> p: vec4f; @vertex fn vs() -> @builtin(position) vec4f { return p; }"}},
 "layout": {"bindGroupLayouts": [{"entries": [{"binding": 1, "visibility": <<2|3>>, "buffer": {}}]}]}})x")

VERTEXLINT_DETAIL_RULE(resource_type, "resource-type", refusal, resources, json,
 "An entry does not fit the type of its variable",
 "The kind, access, sample type, dimension and format of an entry must be those of the variable, so `var<storage>` takes `\"read-only-storage\"`. A filtering sampler needs a `\"float\"` texture. Under `\"auto\"`, both stages must declare a binding alike. In compatibility mode, a depth texture can only be compared.",
 R"x({"vertex": {"module": {"code": "@group(0) @binding(0) var<storage> p: vec4f; @vertex fn vs() -> @builtin(position) vec4f { return p; }"}},
 "layout": {"bindGroupLayouts": [{"entries": [{"binding": 0, "visibility": 1, "buffer": {<<|"type": "read-only-storage">>}}]}]}})x")

VERTEXLINT_DETAIL_RULE(resource_size, "resource-size", refusal, resources, json,
 "minBindingSize or immediateSize is below what the shader needs",
 "A `minBindingSize` other than 0 must be at least the size of the variable, with WGSL's padding and one element of an array that has no length. `immediateSize` must hold the immediate data, and be a multiple of 4.",
 R"x({"vertex": {"module": {"code": "@group(0) @binding(0) var<uniform> m: mat3x3f; @vertex fn vs() -> @builtin(position) vec4f { return m[0].xyzz; }"}},
 "layout": {"bindGroupLayouts": [{"entries": [{"binding": 0, "visibility": 1, "buffer": {"minBindingSize": <<36|48>>}}]}]}})x")

VERTEXLINT_DETAIL_RULE(resource_duplicate, "resource-duplicate", refusal, resources, json,
 "Two entries, or two variables that an entry point uses, share a binding",
 "A group has one entry for each binding, which can be visible to several stages. Two variables of a module may share a binding only if no entry point uses both.",
 R"x({"vertex": {}, "layout": {"bindGroupLayouts": [{"entries": [
  {"binding": 0, "visibility": 2, "texture": {}}, {"binding": <<0|1>>, "visibility": 2, "sampler": {}}]}]}})x")

VERTEXLINT_DETAIL_RULE(resource_entry, "resource-entry", refusal, resources, json,
 "A bind group layout entry is invalid by itself",
 "An entry is of exactly one kind. The vertex stage cannot see storage that can be written. A multisampled texture is 2d and not `\"float\"`. A storage texture is no cube, and its format must allow its access, which for some formats takes a feature.",
 R"x({"vertex": {}, "layout": {"bindGroupLayouts": [{"entries": [
  {"binding": 0, "visibility": <<3|2>>, "buffer": {"type": "storage"}}]}]}})x")

VERTEXLINT_DETAIL_RULE(resource_limit, "resource-limit", refusal, resources, json,
 "A binding, or a count of groups or resources, is past its limit",
 "By default there are 4 groups, whose bindings are below 1000. Each stage has a limit for each kind of resource, against which every entry that it can see counts. Compatibility mode has no storage in the vertex stage by default, and counts each pair of a texture and a sampler.",
 R"x({"vertex": {}, "layout": {"bindGroupLayouts": [null, null, null,<< null,|>>
  {"entries": [{"binding": 0, "visibility": 1, "buffer": {}}]}]}})x")

VERTEXLINT_DETAIL_RULE(draws_nothing, "draws-nothing", suspicion, state, json,
 "A whole pipeline can draw nothing",
 "A C struct that is zeroed has a sample mask of 0 and a write mask of 0, where WebGPU's defaults have every bit set. This is reported if the sample mask covers no sample. It is reported if there is no depth-stencil state, and no colour or storage is written. And it is reported for lines or triangles whose buffers all step per instance, if the shader has no `vertex_index`.",
 R"x({"complete": true, "vertex": {}, "fragment": {"targets": [{"format": "rgba8unorm"}]},
 "multisample": {"mask": <<0|4294967295>>}})x")

VERTEXLINT_DETAIL_RULE(not_checked, "not-checked", notice, resources, text,
 "A part of the input is beyond vertexlint",
 "The input has something that vertexlint cannot judge, such as a format that only one implementation has. That part is neither passed nor failed, and the rest is checked. Deny this rule if a pass must cover everything.",
 R"x(target.format = <<WGPUNativeTextureFormat_Rgba16Unorm|WGPUTextureFormat_RGBA16Float>>;)x")

VERTEXLINT_DETAIL_RULE(buffer_not_found, "buffer-not-found", mismatch, reader, text,
 "A mesh's buffer file is absent",
 "A `.gltf` file keeps its vertices in other files, which are easily left out of a commit. `check` looks for each one that the mesh needs. Allow this rule to check the metadata of meshes whose bytes are kept elsewhere.",
 R"x(meshes/ has <<ship.gltf|ship.gltf and ship.bin>>)x")

VERTEXLINT_DETAIL_RULE(repack_loss, "repack-loss", mismatch, reader, text,
 "Repacking would lose something that the pipeline draws",
 "The output would lack a component that the shader's input takes, a further set of joints that has weight, or an attribute whose slot steps per instance. Or the file is an empty export. An attribute that the pipeline does not read at all is no loss. If the rule is allowed, each vertex keeps its largest influences. Here, a tangent is repacked for a `vec4f` input.",
 R"x((1, 0, 0, -1) as float32x4 -> <<float32x3|snorm8x4>>)x")

VERTEXLINT_DETAIL_RULE(quantized_mesh, "quantized-mesh", mismatch, reader, text,
 "A quantized mesh needs a scale that the repacked bytes do not carry",
 "A tool such as gltfpack stores positions and texture coordinates as integers, and keeps their scale in a node, a skin or a material. Repacked bytes have none of those. `--dequantize` applies the scale to the values. If the engine reads and applies it, allow this rule, and the values stay as they are stored.",
 R"x(vertexlint repack packed.glb --pipeline lit.pipeline.json -o packed.pipeline.json<<| --dequantize>>)x")

VERTEXLINT_DETAIL_RULE(mesh_value, "mesh-value", mismatch, reader, text,
 "A mesh has a value that cannot be drawn",
 "Repacking has met a position that is not finite, or a joint that has weight and is past the end of its skin. Such a vertex is drawn nowhere, or with a matrix that is not its own. The quality of normals is left to glTF-Validator. Here, the skin has 2 joints.",
 R"x(joints (0, <<9|1>>, 0, 0) with weights (0.5, 0.5, 0, 0))x")

VERTEXLINT_DETAIL_RULE(workgroup_limit, "workgroup-limit", refusal, resources, json,
 "A workgroup's size or its storage is past the device's limit",
 "By default a workgroup has at most 256 invocations, and is at most 256 by 256 by 64. Compatibility mode has 128 in place of 256. The `var<workgroup>` variables that the entry point uses may take 16,384 bytes in all. A size may come from an override, which the stage's `constants` then set.",
 R"x({"compute": {"module": {"code": "@compute @workgroup_size(<<32, 32|16, 16>>) fn main() {}"}}})x")
