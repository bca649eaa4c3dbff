/* cmocka, with the headers that it needs first. */
#ifndef TESTS_GAME_UNIT_H
#define TESTS_GAME_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define assert_said(table, words) assert_non_null(strstr((table)->messages, words))

#endif
