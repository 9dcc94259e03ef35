// Turns the middle by `angle` radians, and the rim not at all.
uniform float angle;

mat2 turn(float by) {
    return mat2(cos(by), sin(by), -sin(by), cos(by));
}

vec4 shade(vec2 uv) {
    vec2 way = uv - 0.5;
    return source(0.5 + turn(angle * exp(-dot(way, way) * 12.0)) * way);
}
