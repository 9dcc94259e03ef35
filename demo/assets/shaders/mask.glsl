// Shows only where another image is bright.
uniform sampler2D stencil;

vec4 shade(vec2 uv) {
    return source(uv) * texture2D(stencil, uv).r;
}
