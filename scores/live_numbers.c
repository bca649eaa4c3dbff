#include "scores/live_numbers.h"

void live_numbers_reserve(struct database *database, int64_t number)
{
    if (database_run(database, "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'saves'", number) == 0)
        database_run(database, "INSERT INTO sqlite_sequence VALUES ('saves', ?)", number);
}

bool live_numbers_find_player(struct database *database, int64_t number, struct account *account)
{
    int64_t player = database_number(database, "SELECT player FROM saves WHERE id = ?", number);

    if (!accounts_find_by_id(database, player, account))
        return false;
    for (int i = 0; i < COUNT_OF(account->saves); i++)
        if (account->saves[i].id == number)
            return !account->saves[i].contest.secret;
    return false;
}

int64_t live_numbers_find_result(struct database *database, int64_t number)
{
    return database_number(database, "SELECT id FROM games WHERE save = ?", number);
}
