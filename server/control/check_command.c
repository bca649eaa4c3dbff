#include "server/control/check_command.h"

#include "scores/check.h"
#include "scores/schema.h"
#include "scores/set_aside.h"
#include "server/base/file_names.h"
#include "server/base/log.h"
#include "server/database/repair.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int check_database(void)
{
    struct database *database = database_connect(DATABASE_FILE, DATABASE_READ);
    int64_t version = database_version(database);
    int faults = 1;

    if (database_failed(database))
        printf("rogue.db cannot be opened: %s\n", database_error(database));
    else if (version <= 0 || version > SCHEMA_VERSION)
        printf("rogue.db is %s.\n", version == 0 ? "empty" : "in a format that this release does not know");
    else
        faults = check_pages(database, stdout);
    if (version == SCHEMA_VERSION)
        faults += check_rows(database, stdout);
    database_close(database);
    return faults;
}

static int check_set_aside(void)
{
    struct set_aside *aside = set_aside_open(SET_ASIDE_FILE);
    struct set_aside_summary summary;

    if (!aside) {
        printf("%s cannot be read: %s\n", SET_ASIDE_FILE, strerror(errno));
        return 1;
    }
    summary = set_aside_summarize(aside);
    set_aside_close(aside);
    for (int i = MIN(summary.reports, SET_ASIDE_LATEST) - 1; i >= 0; i--)
        printf("The server has reported: %s\n", summary.latest[i].text);
    if (summary.saves == 0 && summary.accounts == 0)
        return 0;
    printf("Games set aside: %d. Players set aside: %d.\n", summary.saves, summary.accounts);
    return 1;
}

bool check_command_check(void)
{
    int faults = check_database();

    faults += check_set_aside();
    if (faults == 0)
        puts("The data is sound. roguectl verify also replays each finished game.");
    fflush(stdout);
    return faults == 0 ? true : log_failure("the data is damaged: stop the server, and use roguectl salvage");
}

bool check_command_salvage(void)
{
    char *report = repair_data_folder(DATABASE_FILE);

    if (!report)
        return false;
    printf("%sSalvaged.\n", report);
    free(report);
    return true;
}
