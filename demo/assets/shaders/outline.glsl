// Draws a line of one pixel around what is opaque.
uniform vec4 color;

vec4 shade(vec2 uv) {
    vec2 pixel = 1.0 / size;
    float around = source(uv + vec2(pixel.x, 0.0)).a + source(uv - vec2(pixel.x, 0.0)).a
        + source(uv + vec2(0.0, pixel.y)).a + source(uv - vec2(0.0, pixel.y)).a;
    vec4 own = source(uv);
    return own + color * min(around, 1.0) * (1.0 - own.a);
}
