#include "server/players/play_key.h"

#include <ctype.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { SYMBOLS = 12, GROUP = 4 };
static const char alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";

void play_key_make(char text[static PLAY_KEY_SIZE], uint8_t hash[static KEY_HASH_SIZE])
{
    uint8_t noise[PLAY_KEY_SIZE];

    randombytes_buf(noise, sizeof noise);
    for (int i = 0; i < PLAY_KEY_SIZE; i++)
        text[i] = i % (GROUP + 1) == GROUP ? '-' : alphabet[noise[i] % (sizeof alphabet - 1)];
    text[PLAY_KEY_SIZE - 1] = '\0';
    play_key_hash(text, hash);
}

/* Returns how many there are, or one too many if this is no key. */
static int read_symbols(const char *typed, char symbols[static SYMBOLS])
{
    int count = 0;

    for (; *typed != '\0'; typed++) {
        int symbol = tolower((unsigned char)*typed);

        if (symbol == '-' || symbol == ' ')
            continue;
        symbol = symbol == 'o' ? '0' : symbol == 'i' || symbol == 'l' ? '1' : symbol;
        if (count == SYMBOLS || !strchr(alphabet, symbol))
            return SYMBOLS + 1;
        symbols[count++] = (char)symbol;
    }
    return count;
}

bool play_key_hash(const char *typed, uint8_t hash[static KEY_HASH_SIZE])
{
    char symbols[SYMBOLS];

    return read_symbols(typed, symbols) == SYMBOLS &&
           crypto_generichash(hash, KEY_HASH_SIZE, (const uint8_t *)symbols, sizeof symbols, NULL, 0) == 0;
}

void play_key_tidy(const char *typed, char text[static PLAY_KEY_SIZE])
{
    char symbols[SYMBOLS] = "";

    read_symbols(typed, symbols);
    snprintf(text, PLAY_KEY_SIZE, "%.4s-%.4s-%.4s", symbols, symbols + GROUP, symbols + GROUP + GROUP);
}

bool play_key_is_written_out(const char *typed)
{
    char tidy[PLAY_KEY_SIZE];

    play_key_tidy(typed, tidy);
    return strlen(typed) == PLAY_KEY_SIZE - 1 && strcasecmp(typed, tidy) == 0;
}
