// Ripples sideways by up to `strength` pixels.
uniform float strength;

vec4 shade(vec2 uv) {
    float wave = sin(position.y * 0.25 + time * 3.0);
    vec4 seen = source(uv + vec2(wave * strength / size.x, 0.0));
    return seen * vec4(0.6, 0.85, 1.0, 1.0) + vec4(0.0, 0.05, 0.1, 0.0) * (1.0 + wave) * seen.a;
}
