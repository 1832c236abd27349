// A mesh in space or, with UV_LAYOUT, spread out by its texture coordinates.

uniform vec3 center;       // Of the mesh. It is taken off first, which keeps the digits of a distant mesh.
uniform mat4 to_eye;       // From the centred mesh.
uniform mat4 to_clip;      // From the eye, or from (u, v).

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec2 vertex_second_uv;

out vec3 position;  // Centred, along the mesh's own axes.
out vec3 normal;
out vec2 blended_uv;
out vec2 second_uv;
out vec4 color;     // In linear light.
#ifdef BY_TRIANGLE
flat out vec4 mark_color;
#endif

#include "srgb.glsl"

// Overlays draw the same triangles again at the same depth.
invariant gl_Position;

void main() {
    position = vertex_position - center;
    normal = vertex_normal;
    blended_uv = vertex_uv;
    second_uv = vertex_second_uv;
#ifdef COLORED
    color = vec4(to_linear(vertex_color.rgb), vertex_color.a);
#else
    color = vec4(1.0);
#endif
#ifdef BY_TRIANGLE
    mark_color = vertex_color;
#endif
#ifdef UV_LAYOUT
    gl_Position = to_clip * vec4(vertex_uv, 0.0, 1.0);
#else
    gl_Position = to_clip * (to_eye * vec4(position, 1.0));
#endif
}
