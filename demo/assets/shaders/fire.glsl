// Flames from three layers of noise.
uniform sampler2D noise;

float turbulence(vec2 at) {
    float sum = 0.0;
    float share = 0.5;
    for (int layer = 0; layer < 3; layer++) {
        sum += texture2D(noise, abs(mod(at, 2.0) - 1.0)).r * share;
        at *= 2.0;
        share *= 0.5;
    }
    return sum;
}

vec4 shade(vec2 uv) {
    float heat = max(uv.y * 1.1 + turbulence(uv * 0.5 + vec2(0.0, time * 0.4)) - 0.7, 0.0);
    return clamp(vec4(3.0, 1.5, 0.5, 3.0) * heat - vec4(0.0, 0.2, 0.2, 0.0), 0.0, 1.0) * source(uv).a;
}
