// One colour for every triangle or, with BY_TRIANGLE, that of each one's last corner.

#ifdef BY_TRIANGLE
flat in vec4 mark_color;
#else
uniform vec4 mark_color;
#endif

out vec4 pixel_color;

void main() {
    pixel_color = mark_color;
}
