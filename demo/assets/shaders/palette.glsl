// Looks each pixel's brightness up in a row of colours.
uniform sampler2D colors;

vec4 shade(vec2 uv) {
    vec4 own = source(uv);
    float brightness = dot(own.rgb / max(own.a, 0.001), vec3(0.3, 0.59, 0.11));
    return texture2D(colors, vec2(brightness, 0.5)) * own.a;
}
