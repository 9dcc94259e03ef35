// Averages five by five pixels, the nearer the more.
vec4 shade(vec2 uv) {
    vec4 sum = vec4(0.0);
    for (float y = -2.0; y <= 2.0; y++) {
        for (float x = -2.0; x <= 2.0; x++) {
            sum += source(uv + vec2(x, y) / size) * (3.0 - abs(x)) * (3.0 - abs(y));
        }
    }
    return sum / 81.0;
}
