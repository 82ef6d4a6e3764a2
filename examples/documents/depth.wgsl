@vertex fn depth(@location(0) position: vec3f) -> @builtin(position) vec4f {
  return vec4f(position, 1);
}
