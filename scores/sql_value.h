/* The values of a statement's parameters. The compiler picks how each is bound, and refuses any other type. */
#ifndef SCORES_SQL_VALUE_H
#define SCORES_SQL_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Text and bytes are not copied: they must last for as long as the statement is in use. */
struct sql_value {
    enum { SQL_END, SQL_NULL, SQL_INTEGER, SQL_TEXT, SQL_BLOB } type;
    int64_t integer;
    const void *bytes;
    size_t size;
};

/* Integers and strings are passed as they are. These are for the rest. */
static inline struct sql_value sql_blob(const void *bytes, size_t size)
{
    return (struct sql_value){SQL_BLOB, .bytes = bytes, .size = size};
}

static inline struct sql_value sql_null(void)
{
    return (struct sql_value){SQL_NULL, .integer = 0};
}

static inline struct sql_value sql_integer_or_null(bool present, int64_t integer)
{
    return (struct sql_value){present ? SQL_INTEGER : SQL_NULL, .integer = integer};
}

static inline struct sql_value sql_from_integer(int64_t integer)
{
    return (struct sql_value){SQL_INTEGER, .integer = integer};
}

static inline struct sql_value sql_from_text(const char *text)
{
    return (struct sql_value){SQL_TEXT, .bytes = text};
}

static inline struct sql_value sql_from_value(struct sql_value value)
{
    return value;
}

struct sql_end {
    char unused;
};

static inline struct sql_value sql_from_end(struct sql_end end)
{
    (void)end;
    return (struct sql_value){SQL_END, .integer = 0};
}

/* clang-format off */
#define SQL_VALUE(value) _Generic((value), \
    bool: sql_from_integer, unsigned char: sql_from_integer, int: sql_from_integer, unsigned: sql_from_integer, \
    long: sql_from_integer, long long: sql_from_integer, \
    char *: sql_from_text, const char *: sql_from_text, \
    struct sql_value: sql_from_value, struct sql_end: sql_from_end)(value)

/* Turns `sql, value...` into the SQL and an array that ends in SQL_END. A thirteenth value does not compile. */
#define SQL_WITH_VALUES(...) SQL_PAD((struct sql_end){0}, __VA_ARGS__)
#define SQL_PAD(end, ...) SQL_TWELVE(__VA_ARGS__, end, end, end, end, end, end, end, end, end, end, end, end, end, end)
#define SQL_TWELVE(sql, a, b, c, d, e, f, g, h, i, j, k, l, end, ...) sql, (const struct sql_value[]){ \
    SQL_VALUE(a), SQL_VALUE(b), SQL_VALUE(c), SQL_VALUE(d), SQL_VALUE(e), SQL_VALUE(f), \
    SQL_VALUE(g), SQL_VALUE(h), SQL_VALUE(i), SQL_VALUE(j), SQL_VALUE(k), SQL_VALUE(l), sql_from_end(end)}
/* clang-format on */

#endif
