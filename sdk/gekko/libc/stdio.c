#include <stdio.h>

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct Output {
    char *text;
    size_t size, length;
} Output;

typedef struct Conversion {
    bool left, zeros, alternate;
    char plus;            /* What a number that is not negative starts with, or 0. */
    int width, precision; /* The second is negative if there is none. */
    int size;             /* Of an integer argument. */
    char kind;
} Conversion;

/* What a conversion comes to: each text, and then its zeros. */
typedef struct Part {
    const char *text;
    int length, zeros;
} Part;

static void put(Output *output, char character, int count) {
    for (; count > 0; count--, output->length++)
        if (output->length + 1 < output->size)
            output->text[output->length] = character;
}

/* The first part is the sign, after which zeros may pad. */
static void put_parts(Output *output, const Conversion *how, Part *parts, int count) {
    int padding = how->width;
    for (int i = 0; i < count; i++)
        padding -= parts[i].length + parts[i].zeros;
    if (how->zeros && !how->left && padding > 0)
        parts[0].zeros += padding;
    else if (!how->left)
        put(output, ' ', padding);
    for (const Part *part = parts; part < parts + count; part++) {
        for (int i = 0; i < part->length; i++)
            put(output, part->text[i], 1);
        put(output, '0', part->zeros);
    }
    put(output, ' ', how->left ? padding : 0);
}

/* Writes at least `least` digits backwards from `end`. */
static Part spell(char *end, uint64_t value, const char *digits, int least) {
    unsigned base = strlen(digits);
    char *start = end;
    for (; value || least > 0; value /= base, least--)
        *--start = digits[value % base];
    return (Part){start, (int)(end - start), 0};
}

static const char decimal[] = "0123456789";

static Part sign(const Conversion *how, bool negative) {
    return (Part){negative ? "-" : &how->plus, negative || how->plus, 0};
}

static void put_integer(Output *output, Conversion *how, uint64_t value) {
    bool is_signed = how->kind == 'd' || how->kind == 'i';
    bool is_hex = how->kind == 'x' || how->kind == 'X' || how->kind == 'p';
    int spare = 64 - 8 * how->size;
    bool negative = is_signed && (int64_t)(value << spare) < 0;
    value = (negative ? -value : value) << spare >> spare;
    const char *digits = how->kind == 'X'   ? "0123456789ABCDEF"
                         : is_hex           ? "0123456789abcdef"
                         : how->kind == 'o' ? "01234567"
                                            : decimal;
    char text[24];
    Part parts[] = {{how->kind == 'X' ? "0X" : "0x", is_hex && how->alternate && value ? 2 : 0, 0},
                    spell(text + sizeof text, value, digits, how->precision != 0)};
    if (is_signed)
        parts[0] = sign(how, negative);
    if (how->precision > parts[1].length)
        parts[0].zeros = how->precision - parts[1].length;
    else if (how->kind == 'o' && how->alternate && (value || !how->precision))
        parts[0].zeros = 1;
    how->zeros &= how->precision < 0;
    put_parts(output, how, parts, 2);
}

static void put_text(Output *output, Conversion *how, const char *text) {
    Part part = {text ? text : "(null)", 0, 0};
    while (part.length != how->precision && part.text[part.length])
        part.length++;
    put_parts(output, how, &part, 1);
}

#ifndef __mips_soft_float /* The PlayStation has no floating point. */
enum { MOST_DIGITS = 15 };

/* A number's significant digits, and the power of ten of the first. */
typedef struct Digits {
    char text[MOST_DIGITS + 1];
    int count, exponent;
} Digits;

/* Rounds to `places` after the point or, if `scientific`, after the first digit. */
static Digits round_digits(double size, int places, bool scientific) {
    Digits digits = {"", 0, 0};
    double rest = size;
    while (rest >= 10)
        rest /= 10, digits.exponent++;
    while (rest && rest < 1)
        rest *= 10, digits.exponent--;
    int shift = scientific ? places - digits.exponent : places;
    if (shift > MOST_DIGITS - 1 - digits.exponent)
        shift = MOST_DIGITS - 1 - digits.exponent;
    double scale = 1; /* Powers of ten are exact up to the 22nd. */
    for (int i = 0; i < (shift < 0 ? -shift : shift); i++) {
        if (shift > 0 && scale > 1e300)
            size *= 10;
        else
            scale *= 10;
    }
    uint64_t whole = (uint64_t)((shift < 0 ? size / scale : size * scale) + 0x1p52 - 0x1p52);
    Part spelt = spell(digits.text + sizeof digits.text, whole, decimal, 0);
    memmove(digits.text, spelt.text, spelt.length);
    digits.count = spelt.length;
    digits.exponent = whole ? spelt.length - 1 - shift : 0;
    while (digits.count && digits.text[digits.count - 1] == '0')
        digits.count--;
    return digits;
}

/* So many digits from the one at `first`, which may lie outside those that are significant. */
static void take_digits(Part *parts, const Digits *digits, int first, int count) {
    int before = first >= 0 ? 0 : -first < count ? -first : count;
    int length = digits->count - (first + before);
    length = length < 0 ? 0 : length < count - before ? length : count - before;
    parts[0].zeros += before;
    parts[1] =
        (Part){digits->text + (length ? first + before : 0), length, count - before - length};
}

static void put_real(Output *output, Conversion *how, double value) {
    bool upper = how->kind < 'a', general = (how->kind | 32) == 'g';
    Part parts[6] = {sign(how, __builtin_signbit(value))};
    if (!__builtin_isfinite(value)) {
        parts[1] = (Part){&"infnanINFNAN"[3 * __builtin_isnan(value) + 6 * upper], 3, 0};
        how->zeros = false;
        put_parts(output, how, parts, 2);
        return;
    }
    int places = how->precision < 0 ? 6 : how->precision;
    places -= general && places;
    bool scientific = (how->kind | 32) != 'f';
    Digits digits = round_digits(__builtin_fabs(value), places, scientific);
    if (general && digits.exponent >= -4 && digits.exponent <= places) {
        scientific = false;
        places -= digits.exponent;
    }
    int point = scientific ? 1 : digits.exponent + 1;
    if (general && !how->alternate)
        places = digits.count > point ? digits.count - point : 0;
    take_digits(parts, &digits, point > 0 ? 0 : -1, point > 0 ? point : 1);
    parts[2] = (Part){".", places || how->alternate, 0};
    take_digits(parts + 2, &digits, point, places);
    char power[4];
    parts[4] = (Part){&"e+e-E+E-"[2 * (digits.exponent < 0) + 4 * upper], 2, 0};
    parts[5] = spell(power + sizeof power, __builtin_abs(digits.exponent), decimal, 2);
    put_parts(output, how, parts, scientific ? 6 : 4);
}
#endif

static int read_number(const char **format, va_list *arguments) {
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    int number = 0;
    while (**format >= '0' && **format <= '9')
        number = number * 10 + *(*format)++ - '0';
    return number;
}

static bool is_among(char character, const char *set) {
    while (*set && *set != character)
        set++;
    return *set;
}

static Conversion read_conversion(const char **format, va_list *arguments) {
    Conversion how = {.precision = -1, .size = sizeof(int)};
    for (; is_among(**format, "-0#+ "); ++*format) {
        how.left |= **format == '-';
        how.zeros |= **format == '0';
        how.alternate |= **format == '#';
        if (**format == '+' || (**format == ' ' && !how.plus))
            how.plus = **format;
    }
    how.width = read_number(format, arguments);
    how.left |= how.width < 0;
    how.width = __builtin_abs(how.width);
    if (**format == '.') {
        ++*format;
        how.precision = read_number(format, arguments);
    }
    for (int count = 1; is_among(**format, "hlztj"); ++*format, count++)
        how.size = **format == 'h'                ? 2 / count
                   : **format == 'j' || count > 1 ? 8
                                                  : (int)sizeof(long);
    how.kind = **format ? *(*format)++ : '%';
    return how;
}

static void convert(Output *output, Conversion how, va_list *arguments) {
    if (how.kind == 'p') {
        how.size = sizeof(void *);
        put_integer(output, &how, (uintptr_t)va_arg(*arguments, void *));
    } else if (is_among(how.kind, "diuoxX")) {
        put_integer(output, &how,
                    how.size == 8 ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned));
#ifndef __mips_soft_float
    } else if (is_among(how.kind, "fFeEgG")) {
        put_real(output, &how, va_arg(*arguments, double));
#endif
    } else if (how.kind == 's') {
        put_text(output, &how, va_arg(*arguments, const char *));
    } else {
        char character = how.kind == 'c' ? (char)va_arg(*arguments, int) : how.kind;
        put_parts(output, &how, &(Part){&character, 1, 0}, 1);
    }
}

int vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    Output output = {text, size, 0};
    va_list rest;
    va_copy(rest, arguments);
    while (*format) {
        if (*format++ == '%')
            convert(&output, read_conversion(&format, &rest), &rest);
        else
            put(&output, format[-1], 1);
    }
    va_end(rest);
    if (size)
        text[output.length < size ? output.length : size - 1] = 0;
    return output.length;
}

int snprintf(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}
