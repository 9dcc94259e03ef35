// One colour, in rolling lines.
uniform vec3 color;

vec4 shade(vec2 uv) {
    vec4 own = source(uv);
    float lines = 0.7 + 0.3 * cos(position.y * 1.5 - time * 6.0);
    return vec4(color * pow(max(own.r, max(own.g, own.b)) + 0.001, 0.7) * lines, own.a * 0.5);
}
