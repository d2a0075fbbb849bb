// One triangle, whose corners are the first three columns of the constants.

void main() {
    gl_Position = frame_rows[gl_VertexIndex];
}
