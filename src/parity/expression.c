#include "parity/expression.h"

#include "base/alloc.h"
#include "base/bytes.h"

#include <ctype.h>

typedef enum Operation {
    CONSTANT,
    VALUE,
    SYMBOL,
    POINTER,
    INDEX,
    TUPLE,
    NOT,
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    IN,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    LEFT,
    RIGHT,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
} Operation;

struct Expression {
    Operation operation;
    json_t *constant; /* Or the name. */
    Expression *left, *right;
};

enum { LEVEL_NOT = 3 };

/* A spelling comes before any that is its start. */
static const struct {
    const char *spelling;
    Operation operation;
    unsigned level;
} operators[] = {
    {"or", OR, 1},      {"||", OR, 1},        {"and", AND, 2},    {"&&", AND, 2},
    {"<<", LEFT, 8},    {">>", RIGHT, 8},     {"==", EQUAL, 4},   {"!=", UNEQUAL, 4},
    {"<=", AT_MOST, 4}, {">=", AT_LEAST, 4},  {"=", EQUAL, 4},    {"<", LESS, 4},
    {">", MORE, 4},     {"in", IN, 4},        {"|", BIT_OR, 5},   {"^", BIT_XOR, 6},
    {"&", BIT_AND, 7},  {"+", ADD, 9},        {"-", SUBTRACT, 9}, {"*", MULTIPLY, 10},
    {"/", DIVIDE, 10},  {"%", REMAINDER, 10},
};

/* Parsing */

typedef struct Parser {
    const char *at;
    const ExpressionNames *names;
    bool failed;
    Error *error;
} Parser;

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || (c && strchr("_.@$", c));
}

static bool take(Parser *parser, const char *spelling) {
    size_t length = strlen(spelling);
    parser->at += strspn(parser->at, " \t");
    bool found = !parser->failed && !strncasecmp(parser->at, spelling, length) &&
                 !(isalpha((unsigned char)*spelling) && is_in_name(parser->at[length]));
    parser->at += found ? length : 0;
    return found;
}

static void refuse(Parser *parser, const char *wanted) {
    if (!parser->failed)
        error_format(parser->error, ERROR_DAMAGED, "expected %s at %s%s%s", wanted,
                     *parser->at ? "'" : "the line's end", parser->at, *parser->at ? "'" : "");
    parser->failed = true;
}

static Expression *node(Operation operation, Expression *left, Expression *right) {
    Expression *made = alloc_zeroed(1, sizeof *made);
    *made = (Expression){operation, .left = left, .right = right};
    return made;
}

static Expression *leaf(Operation operation, json_t *constant) {
    Expression *made = node(operation, NULL, NULL);
    made->constant = constant;
    return made;
}

static Expression *parse_level(Parser *parser, unsigned level);

static Expression *parse_closed(Parser *parser, const char *closing) {
    Expression *inner = parse_level(parser, 1);
    while (*closing == ')' && take(parser, ","))
        inner = node(TUPLE, inner, parse_level(parser, 1));
    if (!take(parser, closing))
        refuse(parser, closing);
    return inner;
}

static Expression *parse_name(Parser *parser) {
    bool is_symbol = !take(parser, "$") && parser->names->is_address;
    size_t length = 0;
    while (is_in_name(parser->at[length]))
        length++;
    json_t *name = json_stringn(parser->at, length);
    is_symbol &= strcmp(json_string_value(name), "this") != 0;
    if (!length)
        refuse(parser, "a number or a name");
    parser->failed =
        parser->failed || !parser->names->check(parser->names->context, json_string_value(name),
                                                is_symbol, parser->error);
    parser->at += length;
    return leaf(is_symbol ? SYMBOL : VALUE, name);
}

static Expression *parse_atom(Parser *parser) {
    if (take(parser, "("))
        return parse_closed(parser, ")");
    if (take(parser, "["))
        return node(POINTER, parse_closed(parser, "]"), NULL);
    const char *start = parser->at;
    char *end = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    if (end) {
        parser->at = end + 1;
        return leaf(CONSTANT, json_stringn(start + 1, end - start - 1));
    }
    if (!isdigit((unsigned char)*start))
        return parse_name(parser);
    double number = strtod(start, &end);
    /* 80084540 or 8007E050 would pass for a decimal number. */
    if (is_in_name(*end) || (parser->names->is_address && tolower(start[1]) != 'x' &&
                             (end - start == 8 || isinf(number))))
        refuse(parser, "a number, with 0x before it if it is hexadecimal,");
    parser->at = end;
    return leaf(CONSTANT, value_of_number(number));
}

static Expression *parse_operand(Parser *parser) {
    if (take(parser, "not") || take(parser, "!"))
        return node(NOT, parse_level(parser, LEVEL_NOT), NULL);
    if (take(parser, "-"))
        return node(SUBTRACT, leaf(CONSTANT, json_integer(0)), parse_operand(parser));
    Expression *operand = parse_atom(parser);
    while (take(parser, "["))
        operand = node(INDEX, operand, parse_closed(parser, "]"));
    return operand;
}

static Expression *parse_level(Parser *parser, unsigned level) {
    Expression *left = parse_operand(parser);
    for (;;) {
        const char *before = parser->at;
        size_t i = 0;
        while (i < COUNT_OF(operators) && !take(parser, operators[i].spelling))
            i++;
        if (i == COUNT_OF(operators) || operators[i].level < level) {
            parser->at = before;
            return left;
        }
        left = node(operators[i].operation, left, parse_level(parser, operators[i].level + 1));
    }
}

Expression *expression_parse(const char *text, const ExpressionNames *names, Error *error) {
    Parser parser = {text, names, .error = error};
    Expression *expression = parse_level(&parser, 1);
    parser.at += strspn(parser.at, " \t");
    if (*parser.at)
        refuse(&parser, "an operator");
    if (!parser.failed)
        return expression;
    expression_destroy(expression);
    return NULL;
}

void expression_destroy(Expression *expression) {
    if (!expression)
        return;
    expression_destroy(expression->left);
    expression_destroy(expression->right);
    json_decref(expression->constant);
    free(expression);
}

/* Evaluating */

bool parity_memory_number(const ParityMemory *memory, uint32_t address, unsigned width,
                          uint64_t *number) {
    uint8_t bytes[8];
    if (!memory || !memory->read(memory->context, address, width, bytes))
        return false;
    *number = bytes_number((Bytes){bytes, width}, memory->is_little_endian);
    return true;
}

static json_t *look_up(const ExpressionScope *scope, const char *name) {
    static const char original[] = "original.", before[] = "before.";
    if (scope->original && !strncmp(name, original, strlen(original)))
        return json_object_get(scope->original, name + strlen(original));
    if (scope->before && !strncmp(name, before, strlen(before)))
        return json_object_get(scope->before, name + strlen(before));
    json_t *value = json_object_get(scope->element, name);
    value = value ? value : json_object_get(scope->values, name);
    return value ? value : json_object_get(scope->registers, name);
}

static bool contains(json_t *whole, const json_t *part) {
    const char *key;
    size_t i;
    json_t *member;
    json_array_foreach(whole, i, member) {
        if (value_equal(member, part))
            return true;
    }
    json_object_foreach(whole, key, member) {
        if (value_equal(member, part))
            return true;
    }
    return value_equal(whole, part);
}

static json_t *calculate(Operation operation, double a, double b) {
    if (!(fabs(a) < 0x1p62 && fabs(b) < 0x1p62))
        return NULL;
    int64_t x = (int64_t)a, y = (int64_t)b;
    switch (operation) {
    case AT_MOST: return json_integer(a <= b);
    case AT_LEAST: return json_integer(a >= b);
    case LESS: return json_integer(a < b);
    case MORE: return json_integer(a > b);
    case BIT_OR: return json_integer(x | y);
    case BIT_XOR: return json_integer(x ^ y);
    case BIT_AND: return json_integer(x & y);
    case LEFT: return value_of_number(ldexp((double)x, (int)(y & 63)));
    case RIGHT: return json_integer(x >> (y & 63));
    case ADD: return value_of_number(a + b);
    case SUBTRACT: return value_of_number(a - b);
    case MULTIPLY: return value_of_number(a * b);
    default: return b == 0 ? NULL : value_of_number(operation == DIVIDE ? a / b : fmod(a, b));
    }
}

static json_t *combine(const Expression *expression, json_t *left, json_t *right) {
    char *key;
    switch (expression->operation) {
    case EQUAL:
    case UNEQUAL: return json_integer(value_equal(left, right) == (expression->operation == EQUAL));
    case IN: return json_integer(contains(right, left));
    case TUPLE:
        left = expression->left->operation == TUPLE ? json_copy(left) : json_pack("[O]", left);
        json_array_append(left, right);
        return left;
    case INDEX:
        key = value_text(right);
        left = value_member(left, key);
        free(key);
        return json_incref(left);
    default: return calculate(expression->operation, value_number(left), value_number(right));
    }
}

json_t *expression_value(const Expression *expression, const ExpressionScope *scope) {
    const char *name = json_string_value(expression->constant);
    uint32_t address;
    uint64_t pointer;
    switch (expression->operation) {
    case CONSTANT: return json_copy(expression->constant);
    case VALUE: return json_incref(look_up(scope, name));
    case SYMBOL:
        return scope->memory ? json_copy(json_object_get(scope->memory->symbols, name)) : NULL;
    case POINTER:
        return expression_address(expression->left, scope, &address) &&
                       parity_memory_number(scope->memory, address, 4, &pointer) && pointer
                   ? json_integer((json_int_t)pointer)
                   : NULL;
    case NOT: return json_integer(!expression_holds(expression->left, scope));
    case OR:
        return json_integer(expression_holds(expression->left, scope) ||
                            expression_holds(expression->right, scope));
    case AND:
        return json_integer(expression_holds(expression->left, scope) &&
                            expression_holds(expression->right, scope));
    default: {
        json_local *left = expression_value(expression->left, scope);
        json_local *right = expression_value(expression->right, scope);
        return value_is_known(left) && value_is_known(right) ? combine(expression, left, right)
                                                             : NULL;
    }
    }
}

bool expression_holds(const Expression *expression, const ExpressionScope *scope) {
    if (!expression)
        return true;
    json_local *value = expression_value(expression, scope);
    return fabs(value_number(value)) > 0 || json_string_length(value) || json_array_size(value) ||
           json_object_size(value);
}

bool expression_address(const Expression *expression, const ExpressionScope *scope,
                        uint32_t *address) {
    json_local *value = expression_value(expression, scope);
    *address = json_integer_value(value); /* A VR4300's registers hold them sign-extended. */
    return json_is_integer(value);
}
