// A glint that passes every two seconds.
vec4 shade(vec2 uv) {
    float away = abs(uv.x + uv.y * 0.3 - fract(time * 0.5 + 0.3) * 1.6);
    vec4 own = source(uv);
    return mix(own, vec4(own.a), 1.0 - smoothstep(0.0, 0.25, away));
}
