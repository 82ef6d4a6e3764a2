// Names that C++ cannot take as they are.
struct In {
  @location(0) int: f32,
  @location(1) größe: vec2u,
  @location(2) 位置: vec3f,
  @location(3) int_: f32,
  @location(4) _Upper: f32,
  @location(5) linux: f32,
  @location(6) location: f32,
  @location(7) M_PI: f32,
}

struct Out {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat, either) id: u32,
}

@vertex fn main(in: In, @builtin(vertex_index) index: u32) -> Out { return Out(); }
@vertex fn double() -> Out { return Out(); }
@fragment fn vertexlint(@location(0) @interpolate(flat, either) id: u32) -> @location(0) vec4f { return vec4f(); }
