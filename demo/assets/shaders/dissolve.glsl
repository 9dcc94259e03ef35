// Burns away as `amount` goes from 0 to 1.
uniform float amount;
uniform vec3 ember;
uniform sampler2D noise;

vec4 shade(vec2 uv) {
    float left = texture2D(noise, uv).r - amount;
    vec4 own = source(uv);
    own.rgb = mix(ember * own.a, own.rgb, smoothstep(0.05, 0.2, left));
    return own * smoothstep(0.0, 0.1, left);
}
