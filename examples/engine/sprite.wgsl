@vertex fn vs(
  @location(0) position: vec3f,
  @location(1) color: vec4f,
  @location(2) uv: vec2f,
) -> @builtin(position) vec4f {
  return vec4f(position.xy + uv, position.z, color.a);
}
