#include "clients/mega65/settings.h"

/* This must be the file's only variable with a value: the linker puts those where the server looks for it. */
struct mega65_settings settings = {MEGA65_SETTINGS_MARK, "", "6510", ""};

struct typed_network typed_network;
struct choices choices;

static const char *rest;
static uint32_t number;

/* Reads digits from `rest` into `number`, and then the character `ending`. */
static bool take_number(uint16_t most, char ending)
{
    const char *start = rest;

    for (number = 0; *rest >= '0' && *rest <= '9' && number <= most; ++rest)
        number = number * 10 + (*rest - '0');
    if (rest == start || number > most || *rest != ending)
        return false;
    ++rest;
    return true;
}

bool settings_parse_ip(uint8_t *address, const char *text)
{
    uint8_t i;

    rest = text;
    for (i = 0; i < 4; ++i) {
        if (!take_number(UINT8_MAX, i < 3 ? '.' : '\0'))
            return false;
        address[i] = number;
    }
    return true;
}

uint16_t settings_parse_port(const char *text)
{
    rest = text;
    return take_number(UINT16_MAX, '\0') ? (uint16_t)number : 0;
}
