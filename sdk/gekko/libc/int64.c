/* The 64-bit operations that clang leaves to a library on a 32-bit CPU. */
#include <stdint.h>

#pragma clang diagnostic ignored "-Wmissing-prototypes" /* Only the compiler calls them. */

static uint64_t magnitude(int64_t value) {
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
    if (divisor == 0 || dividend < divisor)
        return 0;
    if (dividend <= UINT32_MAX)
        return (uint32_t)dividend / (uint32_t)divisor;
    uint64_t quotient = 0;
    for (int bit = __builtin_clzll(divisor) - __builtin_clzll(dividend); bit >= 0; bit--) {
        quotient <<= 1;
        if (dividend >= divisor << bit) {
            dividend -= divisor << bit;
            quotient |= 1;
        }
    }
    return quotient;
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor) {
    return dividend - __udivdi3(dividend, divisor) * divisor;
}

int64_t __divdi3(int64_t dividend, int64_t divisor) {
    uint64_t quotient = __udivdi3(magnitude(dividend), magnitude(divisor));
    return (int64_t)((dividend ^ divisor) < 0 ? -quotient : quotient);
}

int64_t __moddi3(int64_t dividend, int64_t divisor) {
    uint64_t remainder = __umoddi3(magnitude(dividend), magnitude(divisor));
    return (int64_t)(dividend < 0 ? -remainder : remainder);
}

/* At -O2 these shifts are inline; code built with -Oz calls them. */
uint64_t __ashldi3(uint64_t value, int count) {
    return value << count;
}

uint64_t __lshrdi3(uint64_t value, int count) {
    return value >> count;
}

int64_t __ashrdi3(int64_t value, int count) {
    return value >> count;
}

double __floatundidf(uint64_t value) {
    return (uint32_t)(value >> 32) * 0x1p32 + (uint32_t)value;
}

double __floatdidf(int64_t value) {
    return (int32_t)(value >> 32) * 0x1p32 + (uint32_t)value;
}

float __floatundisf(uint64_t value) {
    /* The bits that a double would round away become one sticky bit, so it is rounded once. */
    const uint64_t lost = 0x7ff;
    if (value >> 53 && value & lost)
        value = (value & ~lost) | (lost + 1);
    return (float)__floatundidf(value);
}

float __floatdisf(int64_t value) {
    return value < 0 ? -__floatundisf(magnitude(value)) : __floatundisf(value);
}

uint64_t __fixunsdfdi(double value) {
    uint32_t high = (uint32_t)(value * 0x1p-32);
    return (uint64_t)high << 32 | (uint32_t)(value - high * 0x1p32);
}

int64_t __fixdfdi(double value) {
    return (int64_t)(value < 0 ? -__fixunsdfdi(-value) : __fixunsdfdi(value));
}

uint64_t __fixunssfdi(float value) {
    return __fixunsdfdi(value);
}

int64_t __fixsfdi(float value) {
    return __fixdfdi(value);
}
