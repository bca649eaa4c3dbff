/* Small conveniences that C leaves out. */
#ifndef PROTOCOL_COMMON_H
#define PROTOCOL_COMMON_H

#include <stddef.h>
#include <sys/param.h> /* MIN, MAX */

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define CONTAINER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

#define CONTROL(letter) ((letter)&0x1f)
enum { ESCAPE = 0x1b, DELETE = 0x7f };

#endif
