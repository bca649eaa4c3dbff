#include "server/players/reserved_names.h"

#include "scores/accounts.h"
#include "server/base/lookalikes.h"
#include <ctype.h>
#include <string.h>

static const char *const reserved[] = {"root",      "admin",      "admins",   "administrator", "operator",
                                       "sysop",     "sysadmin",   "system",   "superuser",     "moderator",
                                       "server",    "rogued",     "roguectl", "staff",         "support",
                                       "webmaster", "postmaster", "nobody",   "guest"};

/* Spells every character as the letter that it can be taken for, and leaves out the separators. */
static void simplify(const char *name, size_t length, char simple[static NAME_SIZE])
{
    size_t count = 0;

    for (size_t i = 0; i < length && count < NAME_SIZE - 1; i++) {
        char character = lookalikes_letter(name[i]);

        if (character == 'n' && count > 0 && simple[count - 1] == 'r')
            simple[count - 1] = 'm';
        else if (character != '-' && character != '_')
            simple[count++] = character;
    }
    simple[count] = '\0';
}

static bool looks_reserved(const char *name, size_t length)
{
    char simple[NAME_SIZE], word[NAME_SIZE];

    simplify(name, length, simple);
    for (int i = 0; i < COUNT_OF(reserved); i++) {
        simplify(reserved[i], strlen(reserved[i]), word);
        if (strcmp(simple, word) == 0 || (strncmp(simple, "the", 3) == 0 && strcmp(simple + 3, word) == 0))
            return true;
    }
    return false;
}

/* A digit at the end may stand for a letter, or be a mere number. */
bool reserved_names_include(const char *name)
{
    for (size_t length = strlen(name); length > 0; length--) {
        if (looks_reserved(name, length))
            return true;
        if (isalpha((unsigned char)name[length - 1]))
            break;
    }
    return false;
}
