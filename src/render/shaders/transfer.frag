// A target's contents at another size or number of samples.

layout(location = 0) in vec2 uv;

#ifdef RESOLVES
FRAME_TEXTURE(0) uniform sampler2DMS source;
#define SIZE textureSize(source)
#else
FRAME_TEXTURE(0) uniform sampler2D source;
#define SIZE textureSize(source, 0)
#endif

void main() {
    ivec2 at = ivec2(uv * SIZE);
    vec4 texel = texelFetch(source, at, 0);
#ifdef DEPTH
    gl_FragDepth = texel.r;
#else
#ifdef RESOLVES
    // The condition always holds, and keeps the loop from depending on uniforms alone.
    int samples = textureSamples(source) * int(gl_FragCoord.x > 0.0);
    for (int i = 1; i < samples; i++)
        texel += texelFetch(source, at, i);
    texel /= samples;
#endif
    frame_output(texel, 1.0);
#endif
}
