// Shows one pixel of each block.
uniform float block;

vec4 shade(vec2 uv) {
    return source((floor(uv * size / block) * block + floor(block / 2.0) + 0.5) / size);
}
