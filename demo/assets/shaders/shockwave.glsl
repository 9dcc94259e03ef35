// A ring that pushes the picture outwards.
uniform vec2 center;
uniform float radius;

vec4 shade(vec2 uv) {
    vec2 way = uv - center;
    float off = (length(way) - radius) / 0.15;
    if (abs(off) > 1.0) {
        return source(uv);
    }
    return source(uv - normalize(way) * 0.04 * (1.0 - off * off));
}
