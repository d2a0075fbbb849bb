/* GLSL to SPIR-V, remembered from run to run by the hash of the text. */
#include "base/file.h"
#include "render/renderer.h"

#include <shaderc/shaderc.h>
#include <string.h>
#include <xxhash.h>

static const char cache_name[] = "spirv";

extern const char render_glsl_prelude[];

/* The store, in memory as on disk, is records of a hash, a size and that many bytes of code. */
enum { RECORD_HEADER = 12 };

struct RenderCompiler {
    shaderc_compiler_t shaderc; /* Made at the first miss, as it is slow to start. */
    bool dual_source;
    ARRAY(uint8_t) store;
    Map code; /* For each hash, where in the store its size and code begin. */
};

static void store(RenderCompiler *compiler, uint64_t hash, Bytes code) {
    if (compiler->store.count + RECORD_HEADER + code.size > RENDER_CACHE_LIMIT) {
        compiler->store.count = 0;
        map_clear(&compiler->code, free);
    }
    array_reserve(&compiler->store, RECORD_HEADER + code.size);
    uint8_t *record = compiler->store.items + compiler->store.count;
    store_be64(record, hash);
    store_be32(record + sizeof hash, code.size);
    memcpy(record + RECORD_HEADER, code.data, code.size);
    size_t *place = alloc_zeroed(1, sizeof *place);
    *place = compiler->store.count + sizeof hash;
    map_put(&compiler->code, hash, place);
    compiler->store.count += RECORD_HEADER + code.size;
}

RenderCompiler *render_compiler_create(bool dual_source) {
    RenderCompiler *compiler = alloc_zeroed(1, sizeof *compiler);
    compiler->dual_source = dual_source;
    Bytes file = render_cache_read(cache_name);
    for (Reader reader = reader_at(file, 0); reader.position < file.size && !reader.overrun;) {
        uint64_t hash = reader_be64(&reader);
        Bytes code = reader_bytes(&reader, reader_be32(&reader));
        if (!reader.overrun && !map_get(&compiler->code, hash))
            store(compiler, hash, code);
    }
    file_free(&file);
    return compiler;
}

void render_compiler_destroy(RenderCompiler *compiler) {
    if (compiler->shaderc && compiler->store.count)
        render_cache_write(cache_name, (Bytes){compiler->store.items, compiler->store.count});
    shaderc_compiler_release(compiler->shaderc);
    map_clear(&compiler->code, free);
    free(compiler->store.items);
    free(compiler);
}

static bool compile(RenderCompiler *compiler, shaderc_shader_kind kind, const char *text,
                    uint64_t hash, Error *error) {
    if (!compiler->shaderc)
        compiler->shaderc = shaderc_compiler_initialize();
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler->shaderc, text, strlen(text), kind, "shader", "main", NULL);
    bool compiled =
        shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success;
    if (compiled) {
        store(compiler, hash,
              (Bytes){(const uint8_t *)shaderc_result_get_bytes(result),
                      shaderc_result_get_length(result)});
    } else {
        const char *message = shaderc_result_get_error_message(result);
        error_format(error, ERROR_UNSUPPORTED, "a shader does not compile: %.*s",
                     (int)strcspn(message, "\n"), message);
    }
    shaderc_result_release(result);
    return compiled;
}

bool render_compile(RenderCompiler *compiler, VkShaderStageFlagBits stage, unsigned options,
                    const char *source, Bytes *code, Error *error) {
    bool vertex = stage == VK_SHADER_STAGE_VERTEX_BIT;
    char *text = alloc_printf(
        "#version 450\n#define FRAME_VERTEX %d\n#define FRAME_DUAL_SOURCE %d\n"
        "#define FRAME_OPTIONS %u\n#define FRAME_BLOCK_SIZE %d\n%s%s",
        vertex, compiler->dual_source, options, FRAME_BLOCK_SIZE, render_glsl_prelude, source);
    uint64_t hash = XXH3_64bits(text, strlen(text));
    bool found = map_get(&compiler->code, hash) ||
                 compile(compiler, vertex ? shaderc_vertex_shader : shaderc_fragment_shader, text,
                         hash, error);
    free(text);
    if (found) {
        const uint8_t *size = compiler->store.items + *(size_t *)map_get(&compiler->code, hash);
        *code = (Bytes){size + sizeof(uint32_t), load_be32(size)};
    }
    return found;
}
