/* GLSL to SPIR-V, remembered from run to run by the hash of the text. */
#include "base/file.h"
#include "base/order.h"
#include "render/pipeline.h"
#include "render/vet.h"

#include <pthread.h>
#include <shaderc/shaderc.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

static const char cache_name[] = "spirv";

extern const char render_glsl_prelude[], render_glsl_general[];

/* The file is records of a name, a size and that many bytes of packed code, the latest first. */
enum { RECORD_HEADER = 12, LARGEST_CODE = 16 << 20 };

typedef struct Code {
    uint64_t name;
    uint64_t used; /* The count of uses at the last one; 0 if that was in another run. */
    uint32_t place, size;
    uint8_t packed[];
} Code;

struct RenderCompiler {
    bool dual_source;
    pthread_mutex_t lock;
    shaderc_compiler_t shaderc; /* Made at the first miss, as it is slow to start. */
    Map codes;
    size_t size;
    uint64_t uses;
};

static void add(RenderCompiler *compiler, uint64_t name, Bytes packed, uint64_t used) {
    if (map_get(&compiler->codes, name))
        return;
    Code *code = alloc_resize(NULL, 1, sizeof *code + packed.size);
    *code = (Code){name, used, compiler->codes.count, packed.size};
    memcpy(code->packed, packed.data, packed.size);
    map_put(&compiler->codes, name, code);
    compiler->size += RECORD_HEADER + packed.size;
}

static void add_records(RenderCompiler *compiler, Bytes file) {
    for (Reader reader = reader_at(file, 0); reader.position < file.size && !reader.overrun;) {
        uint64_t name = reader_be64(&reader);
        Bytes packed = reader_bytes(&reader, reader_be32(&reader));
        if (!reader.overrun && ZSTD_getFrameContentSize(packed.data, packed.size) <= LARGEST_CODE)
            add(compiler, name, packed, 0);
    }
}

static void add_file(RenderCompiler *compiler) {
    Bytes file = render_cache_read(cache_name);
    add_records(compiler, file);
    file_free(&file);
}

static int latest_first(const void *left, const void *right) {
    const Code *a = *(Code *const *)left, *b = *(Code *const *)right;
    return ORDER(b->used, a->used) ?: ORDER(a->place, b->place);
}

/* Empties the compiler into records, as many as fit in `limit`. */
static Bytes take_records(RenderCompiler *compiler, size_t limit) {
    ARRAY(Code *) codes = {0};
    for (size_t i = 0; i < compiler->codes.capacity; i++)
        if (compiler->codes.slots[i].value)
            array_push(&codes, compiler->codes.slots[i].value);
    if (codes.count)
        qsort((void *)codes.items, codes.count, sizeof(Code *), latest_first);
    uint8_t *records = alloc_resize(NULL, MIN(compiler->size, limit) + 1, 1), *end = records;
    for (size_t i = 0; i < codes.count; i++) {
        const Code *code = codes.items[i];
        if (end - records + RECORD_HEADER + (size_t)code->size > limit)
            break;
        store_be64(end, code->name);
        store_be32(end + sizeof code->name, code->size);
        end = mempcpy(end + RECORD_HEADER, code->packed, code->size);
    }
    free((void *)codes.items);
    map_clear(&compiler->codes, free);
    compiler->size = 0;
    return (Bytes){records, end - records};
}

RenderCompiler *render_compiler_create(bool dual_source) {
    RenderCompiler *compiler = alloc_zeroed(1, sizeof *compiler);
    *compiler = (RenderCompiler){dual_source, .lock = PTHREAD_MUTEX_INITIALIZER};
    add_file(compiler);
    Bytes imported = render_cache_read_imported(cache_name);
    add_records(compiler, imported);
    file_free(&imported);
    return compiler;
}

static bool is_unwanted(void *names, void *code) {
    bool unwanted = !map_get(names, ((const Code *)code)->name);
    if (unwanted)
        free(code);
    return unwanted;
}

bool render_export_code(Map *names, const Stage *stage, const char *folder, Error *error) {
    RenderCompiler *compiler = render_compiler_create(false);
    map_sweep(&compiler->codes, is_unwanted, names);
    Bytes records = take_records(compiler, RENDER_CACHE_LIMIT);
    bool done = render_cache_export(stage, folder, cache_name, records, error);
    file_free(&records);
    render_compiler_destroy(compiler);
    return done;
}

void render_compiler_destroy(RenderCompiler *compiler) {
    if (compiler->shaderc && compiler->codes.count) {
        add_file(compiler); /* Another renderer may have written it meanwhile. */
        Bytes records = take_records(compiler, RENDER_CACHE_LIMIT);
        render_cache_write(cache_name, records);
        file_free(&records);
    }
    shaderc_compiler_release(compiler->shaderc);
    map_clear(&compiler->codes, free);
    free(compiler);
}

static bool recall(RenderCompiler *compiler, uint64_t name, Bytes *out) {
    pthread_mutex_lock(&compiler->lock);
    Code *code = map_get(&compiler->codes, name);
    if (code) {
        code->used = ++compiler->uses;
        size_t size = ZSTD_getFrameContentSize(code->packed, code->size);
        uint8_t *data = alloc_resize(NULL, size + 1, 1);
        *out = (Bytes){data, size};
        if (ZSTD_decompress(data, size, code->packed, code->size) != size)
            file_free(out);
    }
    pthread_mutex_unlock(&compiler->lock);
    return code && out->size;
}

static void keep(RenderCompiler *compiler, uint64_t name, Bytes code) {
    size_t room = ZSTD_compressBound(code.size);
    uint8_t *packed = alloc_resize(NULL, room, 1);
    size_t size = ZSTD_compress(packed, room, code.data, code.size, 1);
    pthread_mutex_lock(&compiler->lock);
    if (!ZSTD_isError(size))
        add(compiler, name, (Bytes){packed, size}, ++compiler->uses);
    if (compiler->size > RENDER_CACHE_LIMIT) {
        Bytes records = take_records(compiler, RENDER_CACHE_LIMIT / 4 * 3);
        add_records(compiler, records);
        file_free(&records);
    }
    pthread_mutex_unlock(&compiler->lock);
    free(packed);
}

static bool compile(RenderCompiler *compiler, shaderc_shader_kind kind, const char *text,
                    Bytes *code, Error *error) {
    pthread_mutex_lock(&compiler->lock);
    if (!compiler->shaderc)
        compiler->shaderc = shaderc_compiler_initialize();
    pthread_mutex_unlock(&compiler->lock);
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler->shaderc, text, strlen(text), kind, "shader", "main", NULL);
    bool compiled =
        shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success;
    if (compiled) {
        size_t size = shaderc_result_get_length(result);
        *code = (Bytes){memcpy(alloc_resize(NULL, size, 1), shaderc_result_get_bytes(result), size),
                        size};
    } else {
        const char *message = shaderc_result_get_error_message(result);
        error_format(error, ERROR_UNSUPPORTED, "a shader does not compile: %.*s",
                     (int)strcspn(message, "\n"), message);
    }
    shaderc_result_release(result);
    return compiled;
}

bool render_compile(RenderCompiler *compiler, VkShaderStageFlagBits stage, unsigned options,
                    const char *source, uint64_t *name, Bytes *code, Error *error) {
    if (!source)
        return recall(compiler, *name, code) ||
               error_set(error, ERROR_UNSUPPORTED, "a shader is no longer in the cache");
    bool vertex = stage == VK_SHADER_STAGE_VERTEX_BIT;
    char *text =
        alloc_printf("#version 450\n#define FRAME_VERTEX %d\n#define FRAME_DUAL_SOURCE %d\n"
                     "#define FRAME_OPTIONS %u\n#define FRAME_BLOCK_SIZE %d\n%s%s%s",
                     vertex, compiler->dual_source, options, FRAME_BLOCK_SIZE, render_glsl_prelude,
                     options & RENDER_GENERAL ? render_glsl_general : "", source);
    *name = XXH3_64bits(text, strlen(text));
    bool found = recall(compiler, *name, code);
    if (!found) {
        found = compile(compiler, vertex ? shaderc_vertex_shader : shaderc_fragment_shader, text,
                        code, error);
        if (found && !(options & RENDER_OWN) && !render_vet(*code, options, error)) {
            file_free(code);
            found = false;
        }
        if (found)
            keep(compiler, *name, *code);
    }
    free(text);
    return found;
}
