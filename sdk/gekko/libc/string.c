#include <string.h>

#include <stdint.h>

/* The Gekko loads and stores words at any alignment. */
typedef uint32_t __attribute__((may_alias, aligned(1))) Word;

static void *copy_forwards(void *to, const void *from, size_t size) {
    char *out = to;
    const char *in = from;
    for (; size >= sizeof(Word); size -= sizeof(Word), out += sizeof(Word), in += sizeof(Word))
        *(Word *)out = *(const Word *)in;
    while (size--)
        *out++ = *in++;
    return to;
}

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    return copy_forwards(to, from, size);
}

void *memmove(void *to, const void *from, size_t size) {
    if ((uintptr_t)to - (uintptr_t)from >= size)
        return copy_forwards(to, from, size);
    while (size--)
        ((char *)to)[size] = ((const char *)from)[size];
    return to;
}

void *memset(void *to, int value, size_t size) {
    unsigned char *out = to;
    for (; size >= sizeof(Word); size -= sizeof(Word), out += sizeof(Word))
        *(Word *)out = (unsigned char)value * 0x01010101u;
    while (size--)
        *out++ = value;
    return to;
}

int memcmp(const void *left, const void *right, size_t size) {
    const unsigned char *a = left, *b = right;
    for (; size; size--, a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}

size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

int strcmp(const char *left, const char *right) {
    while (*left && *left == *right)
        left++, right++;
    return (unsigned char)*left - (unsigned char)*right;
}
