#include "protocol/view/epitaph.h"

#include <stdio.h>
#include <string.h>

enum { FACE_WIDTH = 26 };

const char *epitaph_sentence(const struct result *result, char text[static EPITAPH_SENTENCE_SIZE])
{
    char killer[KILLER_TEXT_SIZE];

    if (result->ending == ENDING_WON)
        snprintf(text, EPITAPH_SENTENCE_SIZE, "A total winner, with %d gold.", result->gold);
    else if (result->ending == ENDING_QUIT)
        snprintf(text, EPITAPH_SENTENCE_SIZE, "Quit on level %d, with %d gold.", result->depth, result->gold);
    else
        snprintf(text, EPITAPH_SENTENCE_SIZE, "Killed by %s on level %d, with %d gold%s.",
                 killer_phrase(result->killer, killer), result->depth, result->gold,
                 result->ending == ENDING_KILLED_WITH_AMULET ? " and the Amulet" : "");
    return text;
}

static void carve(struct entries *entries, const char *text)
{
    int length = (int)strnlen(text, FACE_WIDTH), left = (FACE_WIDTH - length) / 2;

    entries_addf(entries, ENTRY_ART, "    |%*s%-*.*s|", left, "", FACE_WIDTH - left, length, text);
}

void epitaph_draw_tombstone(struct entries *entries, const char *name, const struct result *result, time_t when)
{
    char text[SCREEN_COLUMNS], killer[KILLER_TEXT_SIZE];
    struct tm date;

    entries_add(entries, ENTRY_ART, "         .----------------.");
    entries_add(entries, ENTRY_ART, "      .-'                  '-.");
    entries_add(entries, ENTRY_ART, "    .'     REST IN PEACE      '.");
    carve(entries, "");
    carve(entries, name);
    snprintf(text, sizeof text, "%d gold", result->gold);
    carve(entries, text);
    carve(entries, "killed by");
    carve(entries, killer_phrase(result->killer, killer));
    strftime(text, sizeof text, "%Y", gmtime_r(&when, &date));
    carve(entries, when != 0 ? text : "");
    carve(entries, "");
    entries_add(entries, ENTRY_ART, " ,..|.,,..*...,.......,..*..,..|.,,.");
    entries_add(entries, ENTRY_ART, "");
}

void epitaph_draw(struct entries *entries, const char *name, const struct result *result, time_t when)
{
    char sentence[EPITAPH_SENTENCE_SIZE];

    if (ending_is_death(result->ending))
        epitaph_draw_tombstone(entries, name, result, when);
    entries_addf(entries, ENTRY_PLAIN, "%s: %s", name, epitaph_sentence(result, sentence));
}
