// Lines, text and pictures, given in pixels from the top left corner.

uniform vec2 size;

layout(location = 0) in vec3 pixel;  // z is the depth, from -1 to 1.
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_color;

out vec2 uv;
out vec4 color;

void main() {
    uv = vertex_uv;
    color = vertex_color;
    gl_Position = vec4((pixel.xy / size * 2.0 - 1.0) * vec2(1.0, -1.0), pixel.z, 1.0);
}
