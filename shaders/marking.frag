// One colour for every triangle or, with BY_TRIANGLE, each one's own.

uniform vec4 mark_color;
uniform samplerBuffer triangle_colors;

out vec4 pixel_color;

void main() {
#ifdef BY_TRIANGLE
    pixel_color = texelFetch(triangle_colors, gl_PrimitiveID);
#else
    pixel_color = mark_color;
#endif
}
