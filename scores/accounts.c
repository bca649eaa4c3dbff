#include "scores/accounts.h"

#include "protocol/text.h"
#include "scores/sql_terms.h"
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define ACCOUNT_COLUMNS \
    "SELECT id, name, created, probation, password, roles, preferences, uid, uid_settled FROM players "

const char *accounts_name_fault(const char *name)
{
    size_t length = strlen(name);

    if (length < 2 || length >= NAME_SIZE)
        return "A name has 2 to 20 characters.";
    if (!isalpha((unsigned char)name[0]))
        return "A name begins with a letter.";
    for (size_t i = 0; i < length; i++)
        if (!isalnum((unsigned char)name[i]) && name[i] != '-' && name[i] != '_')
            return "A name has only letters, digits, - and _.";
    if ((strncasecmp(name, "guest", 5) == 0 && !isalpha((unsigned char)name[5])) || strcasecmp(name, "nobody") == 0)
        return "That name is kept for players who have none.";
    return NULL;
}

const char *accounts_display_name(int64_t id, const char *name, char text[static NAME_SIZE])
{
    if (name[0] != '\0')
        text_copy(text, NAME_SIZE, name);
    else if (id != 0)
        snprintf(text, NAME_SIZE, "guest-%" PRId64, id);
    else
        text_copy(text, NAME_SIZE, "guest");
    return text;
}

int64_t accounts_last_id(struct database *database)
{
    return database_number(database, "SELECT seq FROM sqlite_sequence WHERE name = 'players'");
}

void accounts_create(struct database *database, const struct account *account, int64_t created)
{
    database_run(database,
                 "INSERT INTO players (id, key_hash, key_exposed, preferences, uid, created, roles)"
                 " VALUES (?, ?, ?, ?, ?, ?, ?)",
                 account->id, sql_blob(account->key_hash, sizeof account->key_hash), account->key_exposed,
                 sql_blob(account->preferences, account->preferences_size),
                 sql_integer_or_null(account->is_local, account->uid), created, account->roles);
    if (account->name[0])
        accounts_set_name(database, account->id, account->name);
}

static size_t copy_blob(sqlite3_stmt *row, int column, uint8_t *bytes, size_t most)
{
    const void *value = sqlite3_column_blob(row, column);
    size_t size = value ? MIN((size_t)sqlite3_column_bytes(row, column), most) : 0;

    if (size > 0)
        memcpy(bytes, value, size);
    return size;
}

struct saved_game accounts_save(const struct account *account, int mode)
{
    for (int i = 0; i < COUNT_OF(account->saves); i++)
        if (account->saves[i].id && account->saves[i].mode == mode)
            return account->saves[i];
    return (struct saved_game){.mode = mode};
}

/* A new save replaces the lowest: one of its own mode, or else an empty place, or else the contest that ends first. */
static int64_t worth_keeping(const struct saved_game *place, int mode)
{
    if (!place->id)
        return 0;
    if (place->mode == mode)
        return -1;
    return mode_is_contest(place->mode) ? place->contest.ends : INT64_MAX;
}

void accounts_put_save(struct account *account, struct saved_game save)
{
    struct saved_game *place = account->saves;

    for (int i = 1; i < COUNT_OF(account->saves); i++)
        if (worth_keeping(&account->saves[i], save.mode) < worth_keeping(place, save.mode))
            place = &account->saves[i];
    if (save.id || place->mode == save.mode)
        *place = save;
}

int64_t accounts_next_played(const struct account *account)
{
    int64_t highest = 0;

    for (int i = 0; i < COUNT_OF(account->saves); i++)
        highest = MAX(highest, account->saves[i].played);
    return highest + 1;
}

/* Format 1 did not store `played`, so a tie goes to the game whose line dropped last. */
static bool was_played_later(const struct saved_game *one, const struct saved_game *other)
{
    return one->played != other->played ? one->played > other->played : one->dropped > other->dropped;
}

struct saved_game accounts_last_played(const struct account *account, int64_t now)
{
    struct saved_game last = accounts_save(account, MODE_RANKED);

    for (const struct saved_game *save = account->saves; save < account->saves + COUNT_OF(account->saves); save++) {
        bool has_ended = mode_is_contest(save->mode) && now >= save->contest.ends;

        if (save->id && !has_ended && (!last.id || was_played_later(save, &last)))
            last = *save;
    }
    return last;
}

static void read_saves(struct database *database, struct account *account)
{
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT saves.id, mode, dropped, played, most_inputs, most_bytes, name, ends, " IS_SECRET
                       ", bot_played FROM saves LEFT JOIN contests ON contests.id = mode"
                       " WHERE player = ? AND (mode IN (?, ?) OR " IS_UNFINISHED ")",
                       account->id, MODE_RANKED, MODE_NUMBERED);

    while (database_step(database, row)) {
        struct saved_game save = {
            .id = sqlite3_column_int64(row, 0),
            .mode = sqlite3_column_int(row, 1),
            .dropped = sqlite3_column_int64(row, 2),
            .played = sqlite3_column_int64(row, 3),
            .bot_played = sqlite3_column_int(row, 9),
            .limit = {sqlite3_column_int(row, 4), sqlite3_column_int(row, 5)},
            .contest = {.ends = sqlite3_column_int64(row, 7), .secret = sqlite3_column_int(row, 8)}};

        database_text(row, 6, save.contest.name, sizeof save.contest.name);
        accounts_put_save(account, save);
    }
}

static bool read_account(struct database *database, sqlite3_stmt *row, struct account *account)
{
    if (!database_step(database, row))
        return false;
    *account = (struct account){.id = sqlite3_column_int64(row, 0),
                                .created = sqlite3_column_int64(row, 2),
                                .probation = sqlite3_column_int64(row, 3),
                                .uid_settled = sqlite3_column_int(row, 8),
                                .roles = (unsigned)sqlite3_column_int(row, 5),
                                .is_local = sqlite3_column_type(row, 7) != SQLITE_NULL,
                                .uid = (uint32_t)sqlite3_column_int64(row, 7)};
    database_text(row, 1, account->name, sizeof account->name);
    database_text(row, 4, account->password, sizeof account->password);
    account->preferences_size = copy_blob(row, 6, account->preferences, sizeof account->preferences);
    keys_read(database, account->id, &account->keys);
    read_saves(database, account);
    return true;
}

bool accounts_find_by_id(struct database *database, int64_t id, struct account *account)
{
    return read_account(database, database_query(database, ACCOUNT_COLUMNS "WHERE id = ?", id), account);
}

bool accounts_find_by_bare_uid(struct database *database, uint32_t uid, struct account *account)
{
    return read_account(database,
                        database_query(database, ACCOUNT_COLUMNS "WHERE uid = ? AND NOT uid_settled ORDER BY id", uid),
                        account);
}

bool accounts_next_with_role(struct database *database, enum account_role role, int64_t after, struct account *account)
{
    return read_account(database,
                        database_query(database, ACCOUNT_COLUMNS "WHERE id > ? AND roles & ? ORDER BY id", after, role),
                        account);
}

bool accounts_find_by_name(struct database *database, const char *name, struct account *account)
{
    return read_account(database, database_query(database, ACCOUNT_COLUMNS "WHERE shown_name = ?", name), account);
}

bool accounts_set_name(struct database *database, int64_t id, const char *name)
{
    return database_run(database, "UPDATE OR IGNORE players SET name = ? WHERE id = ?", name, id) > 0;
}

void accounts_set_password(struct database *database, int64_t id, const char *hash, int64_t probation)
{
    database_run(database, "UPDATE players SET password = ?, probation = ? WHERE id = ?", hash, probation, id);
}

void accounts_set_roles(struct database *database, int64_t id, unsigned roles)
{
    database_run(database, "UPDATE players SET roles = ? WHERE id = ?", roles, id);
}

int64_t accounts_ban(struct database *database, const char *name)
{
    return database_number(database, "UPDATE players SET roles = roles | ? WHERE shown_name = ? RETURNING id",
                           ACCOUNT_BANNED, name);
}

void accounts_set_preferences(struct database *database, int64_t id, const uint8_t *bytes, size_t size)
{
    database_run(database, "UPDATE players SET preferences = ? WHERE id = ?", sql_blob(bytes, size), id);
}
