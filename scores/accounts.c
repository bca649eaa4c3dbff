#include "scores/accounts.h"

#include "protocol/text.h"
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
                 "INSERT INTO players (id, key_hash, key_exposed, preferences, uid, created)"
                 " VALUES (?, ?, ?, ?, ?, ?)",
                 account->id, sql_blob(account->key_hash, sizeof account->key_hash), account->key_exposed,
                 sql_blob(account->preferences, account->preferences_size),
                 sql_integer_or_null(account->is_local, account->uid), created);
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

    row = database_query(database,
                         "SELECT numbered != 0, id, dropped, most_inputs, most_bytes FROM saves WHERE player = ?"
                         " AND numbered >= 0",
                         account->id);
    while (database_step(database, row))
        account->saves[sqlite3_column_int(row, 0)] =
            (struct saved_game){sqlite3_column_int64(row, 1),
                                sqlite3_column_int64(row, 2),
                                {sqlite3_column_int(row, 3), sqlite3_column_int(row, 4)}};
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

bool accounts_next_banned(struct database *database, int64_t after, struct account *account)
{
    return read_account(
        database,
        database_query(database, ACCOUNT_COLUMNS "WHERE id > ? AND roles & ? ORDER BY id", after, ACCOUNT_BANNED),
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

void accounts_set_preferences(struct database *database, int64_t id, const uint8_t *bytes, size_t size)
{
    database_run(database, "UPDATE players SET preferences = ? WHERE id = ?", sql_blob(bytes, size), id);
}
