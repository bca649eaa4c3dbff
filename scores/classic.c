#include "scores/classic.h"

#include "protocol/text.h"
#include <limits.h>
#include <sodium/crypto_generichash.h>
#include <stdlib.h>
#include <string.h>

/* Each field is XORed with a stream made from these two keys. */
static const uint8_t first_key[] = {0xc0, 0x6b, 0x7c, 0x7c, 0x60, 0xa9, 0x59, 0x2e, 0x27, 0xc5, 0xd1, 0x81, 0x2b,
                                    0xbf, 0x7e, 0x72, 0x22, 0x5d, 0xa0, 0x5f, 0x93, 0x3d, 0x31, 0xe1, 0x29, 0x92,
                                    0x8a, 0xa1, 0x74, 0x3b, 0x09, 0x24, 0xb8, 0xcc, 0x2f, 0x3c, 0x23, 0x81, 0xac};
static const uint8_t second_key[] = {0xed, 0x6b, 0x6c, 0x7b, 0x2b, 0x84, 0xad, 0xcb, 0x69, 0x64, 0x4a, 0xf1, 0x8c,
                                     0x3d, 0x34, 0x3a, 0xc9, 0xb9, 0xe1, 0x77, 0x4b, 0x3c, 0xca, 0xd1, 0x8b, 0x2c,
                                     0x2c, 0x37, 0xb9, 0x2f, 0x52, 0x6b, 0x25, 0x08, 0xca, 0x0c, 0xa6};

static void unscramble(const uint8_t *field, size_t size, char *text)
{
    uint8_t carry = 0;

    for (size_t i = 0; i < size; i++) {
        uint8_t a = first_key[i % sizeof first_key], b = second_key[i % sizeof second_key];

        text[i] = (char)(field[i] ^ a ^ b ^ carry);
        carry += a * b;
    }
    text[size] = '\0';
}

static bool parse_record(const uint8_t *record, struct classic_score *score)
{
    enum { UID, GOLD, ENDING, KILLER, DEPTH, TIME, FIELD_COUNT };
    char name[CLASSIC_NAME_SIZE + 1], text[CLASSIC_TEXT_SIZE + 1], *at = text, *end;
    long long fields[FIELD_COUNT];

    unscramble(record + CLASSIC_NAME_SIZE, CLASSIC_TEXT_SIZE, text);
    for (int i = 0; i < FIELD_COUNT; i++, at = end) {
        fields[i] = strtoll(at, &end, i == TIME ? 16 : 10);
        if (*at != ' ' || end == at)
            return false;
    }
    *score = (struct classic_score){.uid = (uint32_t)fields[UID]};
    if (fields[GOLD] == 0)
        return true;
    if (fields[GOLD] < 0 || fields[GOLD] > INT_MAX || fields[ENDING] < 0 || fields[ENDING] >= ENDING_COUNT ||
        fields[DEPTH] < 1 || fields[DEPTH] > INT16_MAX || fields[KILLER] < 0 || fields[KILLER] > '~')
        return false;
    score->result = (struct result){fields[ENDING], ending_is_death(fields[ENDING]) ? fields[KILLER] : 0, fields[GOLD],
                                    fields[DEPTH]};
    unscramble(record, CLASSIC_NAME_SIZE, name);
    text_sanitize(score->name, sizeof score->name, name, CLASSIC_NAME_SIZE);
    return true;
}

const char *classic_parse(const uint8_t *bytes, size_t size, struct classic_file *file)
{
    size_t records = size / CLASSIC_RECORD_SIZE;

    file->count = 0;
    if (size == 0)
        return "it is empty";
    for (size_t i = 0; i < MIN(records, CLASSIC_MOST_RECORDS); i++) {
        if (!parse_record(bytes + i * CLASSIC_RECORD_SIZE, &file->scores[file->count]))
            return i == 0 ? "it is not a Rogue 5.4.4 score file" : "it is damaged, or was copied as text";
        file->count += file->scores[file->count].result.gold > 0;
    }
    if (records == 0)
        return "it is too short to be a Rogue 5.4.4 score file";
    if (size > CLASSIC_MOST_RECORDS * CLASSIC_RECORD_SIZE)
        return "it holds more than 100 scores";
    if (records < CLASSIC_USUAL_RECORDS)
        return "it is cut short: a score file holds ten records";
    return size % CLASSIC_RECORD_SIZE != 0 ? "it ends in the middle of a record" : NULL;
}

static bool are_alike(const struct classic_score *a, const struct classic_score *b)
{
    return a->uid == b->uid && a->result.gold == b->result.gold && a->result.ending == b->result.ending &&
           a->result.killer == b->result.killer && a->result.depth == b->result.depth && strcmp(a->name, b->name) == 0;
}

/* Rogue never sets a record's time, so that is no part of what makes it the same; but twins in one file both count. */
static void identify(const struct classic_file *file, int index, uint8_t hash[static crypto_generichash_BYTES_MIN])
{
    const struct classic_score *score = &file->scores[index];
    char text[SCORE_LINE_SIZE] = "";
    int twins = 0;

    for (int i = 0; i < index; i++)
        twins += are_alike(&file->scores[i], score);
    text_append(text, sizeof text, "%d %u %d %d %d %d %s", twins, score->uid, score->result.gold, score->result.ending,
                score->result.killer, score->result.depth, score->name);
    crypto_generichash(hash, crypto_generichash_BYTES_MIN, (const uint8_t *)text, strlen(text), NULL, 0);
}

int classic_import(struct database *database, const struct classic_file *file)
{
    int added = 0;

    for (int i = 0; i < file->count; i++) {
        const struct classic_score *score = &file->scores[i];
        uint8_t hash[crypto_generichash_BYTES_MIN];
        int64_t game;

        identify(file, i, hash);
        game = database_number(database,
                               "INSERT INTO games (standing, ending, killer, gold, depth, deepest, ended, "
                               "imported_name, imported_uid, imported_hash)"
                               " SELECT ?8, ?1, ?2, ?3, ?4, ?4, unixepoch(), ?5, ?6, ?7"
                               " WHERE NOT EXISTS (SELECT 1 FROM games WHERE imported_hash = ?7) RETURNING id",
                               score->result.ending, score->result.killer, score->result.gold, score->result.depth,
                               score->name, score->uid, sql_blob(hash, sizeof hash), STANDING_UNCONFIRMED);
        if (game != 0) {
            results_judge(database, game, true);
            added++;
        }
    }
    return added;
}
