// The rectangles of clears, copies and the scan-out.

layout(location = 0) flat out vec4 fill;

void main() {
    gl_Position = frame_project(position);
    fill = vec4(color0) / 255.0;
}
