/* The integer and floating-point names that the whole interface uses. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef volatile u8 vu8;
typedef volatile u16 vu16;
typedef volatile u32 vu32;
typedef float f32;
typedef double f64;

typedef int BOOL;
#define TRUE 1
#define FALSE 0

#define ATTRIBUTE_ALIGN(bytes) __attribute__((aligned(bytes)))
