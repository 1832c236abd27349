uniform sampler2D picture;

in vec2 uv;
in vec4 color;

out vec4 pixel_color;

void main() {
    pixel_color = color * texture(picture, uv);
}
