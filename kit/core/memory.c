/* The arena, with scopes at its low end and scratch memory at its high end; and failures. */
#include "core/core.h"

#include <stdio.h>
#include <string.h>

enum { ALIGNMENT = 32 };

static uint32_t used, scratch, peak; /* In bytes. */
static int attempts;
static struct {
    KitResult result;
    int line;
    const char *why;
} cause;
static KitResult failure;
static char failure_text[160];

static uint8_t *arena_start(void) {
    return (uint8_t *)kit_machine.arena + (-(uintptr_t)kit_machine.arena & (ALIGNMENT - 1));
}

static uint32_t arena_size(void) {
    return (kit_machine.arena_size - (uint32_t)(arena_start() - (uint8_t *)kit_machine.arena)) &
           -ALIGNMENT;
}

const char *kit_result_text(KitResult result) {
    static const char *const texts[] = {
        [KIT_OK] = "no failure",
        [KIT_NO_MEMORY] = "out of memory",
        [KIT_NO_VIDEO_MEMORY] = "out of video memory",
        [KIT_NO_SOUND_MEMORY] = "out of sound memory",
        [KIT_MISSING] = "missing",
        [KIT_DAMAGED] = "damaged, or in another format",
        [KIT_UNSUPPORTED] = "past what the kit supports",
        [KIT_NO_MEDIUM] = "the disc or card is absent, full or failing",
        [KIT_UNREAD] = "the card has a save that was not loaded",
    };
    return texts[result];
}

static void report(const char *name, KitResult result, int line, const char *why) {
    char place[24] = "", text[sizeof failure_text];
    if (line)
        snprintf(place, sizeof place, ", line %d", line);
    snprintf(text, sizeof text, "%s%s: %s", name, place, why ? why : kit_result_text(result));
    /* A draw that fails does so in every frame. */
    static char logged[sizeof text];
    if (strcmp(text, failure_text) != 0 && strcmp(text, logged) != 0) {
        kit_log("kit: %s", text);
        memcpy(logged, text, sizeof text);
    }
    if (!failure) {
        failure = result;
        memcpy(failure_text, text, sizeof text);
    }
}

KitResult kit_report(const char *name, KitResult result) {
    if (result)
        report(name, result, 0, NULL);
    return result;
}

void *kit_fail_at(KitResult result, int line, const char *why) {
    cause.result = result, cause.line = line, cause.why = why;
    return NULL;
}

void *kit_fail(KitResult result) {
    return kit_fail_at(result, 0, NULL);
}

KitResult kit_failure(void) {
    return failure;
}

const char *kit_failure_text(void) {
    return failure_text;
}

/* Adds to one end. */
static bool take(uint32_t *end, size_t size) {
    if (size > arena_size() - used - scratch) {
        char name[32];
        snprintf(name, sizeof name, "%llu bytes", (unsigned long long)size);
        if (!attempts)
            kit_report(name, KIT_NO_MEMORY);
        return kit_fail(KIT_NO_MEMORY);
    }
    *end += ((uint32_t)size + ALIGNMENT - 1) & -ALIGNMENT;
    peak = used + scratch > peak ? used + scratch : peak;
    return true;
}

void *kit_alloc(size_t size) {
    uint8_t *block = arena_start() + used;
    return take(&used, size) ? memset(block, 0, size) : NULL;
}

/* Before each block is how much was taken without it. */
void *kit_scratch(size_t size) {
    uint32_t before = scratch;
    if (!take(&scratch, size > SIZE_MAX - ALIGNMENT ? size : size + ALIGNMENT))
        return NULL;
    uint8_t *header = arena_start() + arena_size() - scratch;
    memcpy(header, &before, sizeof before);
    return memset(header + ALIGNMENT, 0, size);
}

void kit_scratch_free(void *block) {
    if (block && (uint8_t *)block > arena_start() + arena_size() - scratch)
        memcpy(&scratch, (uint8_t *)block - ALIGNMENT, sizeof scratch);
}

static KitScope note_scope(void) {
    KitScope scope = {used, {0}};
    kit_backend_scope_begin(&scope);
    return scope;
}

KitScope kit_scope_begin(void) {
    failure = KIT_OK;
    *failure_text = 0;
    return note_scope();
}

void kit_scope_end(KitScope scope) {
    if (scope.used > used)
        return;
    kit_sound_forget(arena_start() + scope.used, arena_start() + used);
    kit_backend_scope_end(&scope);
    used = scope.used;
}

KitAttempt kit_attempt_begin(void) {
    attempts++;
    return (KitAttempt){note_scope(), scratch};
}

void *kit_attempt_end(KitAttempt attempt, const char *name, void *made) {
    scratch = attempt.scratch;
    if (!made)
        kit_scope_end(attempt.scope);
    if (!--attempts && !made)
        report(name, cause.result, cause.line, cause.why);
    return made;
}

void kit_memory_stats(KitStats *stats) {
    uint32_t fixed = kit_machine.memory_size - arena_size();
    stats->memory_used = fixed + used + scratch;
    stats->memory_peak = fixed + peak;
    stats->memory_size = kit_machine.memory_size;
}
