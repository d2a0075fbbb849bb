// Clears, and the CPU's writes to the EFB.

layout(location = 0) flat in vec4 fill;

void main() {
    frame_output(fill, fill.a);
}
