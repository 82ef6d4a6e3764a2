// A location cannot hold a matrix, so each column has its own.
struct Instance {
  @location(2) model0: vec4f,
  @location(3) model1: vec4f,
  @location(4) model2: vec4f,
  @location(5) model3: vec4f,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) color: vec4f,
}

@vertex fn vs(@location(0) position: vec3f, @location(1) color: vec4f, instance: Instance) -> Varyings {
  let model = mat4x4f(instance.model0, instance.model1, instance.model2, instance.model3);
  return Varyings(model * vec4f(position, 1), color);
}
