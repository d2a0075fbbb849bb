#include "frame/source.h"

#include "base/memory_stream.h"

#include <assert.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

extern const char frame_glsl_fields[];

void frame_source_fields(FrameSource *source, const char *list) {
    fprintf(source->file,
            "#define FIELD(shift, width) ((shift) << 8 | (width))\nconst int\n%s\nLAST = 0;\n%s",
            list, frame_glsl_fields);
}

/* In a general text, `stride` words lie between one turn of a loop and the next. */
static void print_word(FrameSource *source, const uint32_t *word, size_t stride) {
    if (!source->general)
        fprintf(source->file, "%d", (int32_t)*word);
    else if (stride)
        fprintf(source->file, "frame_constant(%td + %zu * turn)", word - source->key, stride);
    else
        fprintf(source->file, "frame_constant(%td)", word - source->key);
}

void frame_source_define(FrameSource *source, const char *name, const uint32_t *word) {
    fprintf(source->file, "#define %s ", name);
    print_word(source, word, 0);
    fputc('\n', source->file);
}

void frame_source_input(FrameSource *source, unsigned location, const char *type,
                        const char *name) {
    if (source->general)
        fprintf(source->file, "%s %s = %s(frame_input(%u));\n", type, name, type, location);
    else if (source->layout->attributes[location].format)
        fprintf(source->file, "layout(location = %u) in %s %s;\n", location, type, name);
    else
        fprintf(source->file, "const %s %s = %s(0);\n", type, name, type);
}

typedef struct Record {
    const uint32_t *words;
    size_t stride;
    unsigned number;
} Record;

static void print_text(FrameSource *source, const char *text, Record record, unsigned texture) {
    for (fputc(' ', source->file); *text; text++)
        if (*text != '$')
            fputc(*text, source->file);
        else if (*++text == 't')
            fprintf(source->file, "%u", texture);
        else if (*text == 'i')
            fprintf(source->file, source->general ? "turn" : "%u", record.number);
        else
            print_word(source, record.words + (*text - '0'), record.stride);
}

static void print_statement(FrameSource *source, const FrameStatement *statement, Record record) {
    if (!statement->texture) {
        print_text(source, statement->text, record, 0);
    } else if (!source->general) {
        uint32_t choice = record.words[statement->texture[1] - '0'];
        if (choice)
            print_text(source, statement->text, record, choice - 1);
    } else {
        for (unsigned texture = 0; texture < FRAME_TEXTURES; texture++) {
            fprintf(source->file, " if (%u ==", texture + 1);
            print_text(source, statement->texture, record, 0);
            fputs(") {", source->file);
            print_text(source, statement->text, record, texture);
            fputs(" }", source->file);
        }
    }
}

void frame_source_repeat(FrameSource *source, const uint32_t *count, const void *records,
                         size_t size, const FrameStatement *statements) {
    if (source->general) {
        fputs(" for (int turn = 0; turn < ", source->file);
        print_word(source, count, 0);
        fputs("; turn++) {", source->file);
    }
    Record record = {records, size / sizeof(uint32_t), 0};
    for (; record.number < (source->general ? 1 : *count); record.number++) {
        for (const FrameStatement *statement = statements; statement->text; statement++)
            print_statement(source, statement, record);
        record.words += record.stride;
    }
    if (source->general)
        fputs(" }", source->file);
}

static FrameShader *write_shader(const FrameProgram *program, FrameSource source) {
    char *texts[2];
    for (unsigned stage = 0; stage < 2; stage++) {
        size_t size;
        source.file = memory_stream_open(&texts[stage], &size);
        (stage ? program->write_fragment : program->write_vertex)(&source, source.key);
        fclose(source.file);
    }
    FrameShader *shader = frame_shader_create(source.layout, texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
    return shader;
}

static FrameShader *find_general(FrameShaders *shaders, const FrameProgram *program,
                                 const void *key) {
    FrameShader *fresh = write_shader(program, (FrameSource){NULL, true, key, &(FrameLayout){0}});
    FrameShader *known = map_get(&shaders->general, fresh->hash);
    if (known)
        frame_shader_release(fresh);
    else
        map_put(&shaders->general, fresh->hash, fresh);
    return known ? known : fresh;
}

FrameShader *frame_shaders_find(FrameShaders *shaders, const FrameProgram *program,
                                const FrameLayout *layout, const void *key, size_t size) {
    uint64_t seed = XXH3_64bits(layout, sizeof *layout) + (uintptr_t)program;
    uint64_t hash = XXH3_64bits_withSeed(key, size, seed);
    FrameShader *shader = map_get(&shaders->by_key, hash);
    if (shader)
        return shader;
    assert(size <= sizeof shader->constants);
    shader = write_shader(program, (FrameSource){NULL, false, key, layout});
    shader->general = frame_shader_retain(find_general(shaders, program, key));
    memcpy(shader->constants, key, size);
    map_put(&shaders->by_key, hash, shader);
    return shader;
}

static void release(void *shader) {
    frame_shader_release(shader);
}

void frame_shaders_trim(FrameShaders *shaders, size_t most) {
    if (shaders->by_key.count <= most)
        return;
    map_clear(&shaders->by_key, release);
    map_clear(&shaders->general, release);
}
