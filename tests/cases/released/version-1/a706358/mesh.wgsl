struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) normal: vec3f,
  @location(1) uv: vec2f,
}

@vertex fn vs(vertex: Vertex) -> Varyings {
  return Varyings(vec4f(vertex.position, 1), vertex.normal, vertex.uv);
}

@fragment fn fs(in: Varyings) -> @location(0) vec4f {
  return vec4f(vec3f(in.uv, 1) * max(in.normal.z, 0), 1);
}
