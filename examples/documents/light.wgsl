struct Light {
  power: f32,
  color: vec3f,
  range: f32,
}

@group(0) @binding(0) var<uniform> light: Light;
@group(0) @binding(1) var<uniform> ambient: vec3f;

@fragment fn fs() -> @location(0) vec4f {
  return vec4f(light.power * light.color, 1);
}
