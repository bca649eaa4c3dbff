#include "server/database/data_files.h"

#include "protocol/text.h"
#include "scores/bans.h"
#include "scores/saves.h"
#include "scores/schema.h"
#include "scores/wal_index.h"
#include "server/base/file_names.h"
#include "server/base/log.h"
#include "server/database/batch.h"
#include "server/database/damage.h"
#include "server/database/repair.h"
#include "server/database/replacement.h"
#include "server/database/reserve.h"
#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <systemd/sd-daemon.h>
#include <time.h>
#include <unistd.h>

static bool has_content(const char *name)
{
    struct stat file;

    return stat(name, &file) == 0 && file.st_size > 0;
}

/* Lists the files that match, after a space each. */
static void find_files(const char *pattern, char *list, size_t size)
{
    glob_t found;

    if (glob(pattern, GLOB_BRACE, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (has_content(found.gl_pathv[i]))
            text_append(list, size, " %s", found.gl_pathv[i]);
    globfree(&found);
}

/*
 * For a database that is not there, or has nothing in it. A first start makes the certificate before the database, but
 * none of these until the database is whole, so one that was cut short leaves none.
 */
static bool may_start_afresh(const char *folder)
{
    char databases[400] = "", others[100] = "";

    find_files("{" REPLACED_PREFIX "*/" DATABASE_FILE ",restore.partial," DATABASE_FILE "{.,_,~}*}", databases,
               sizeof databases);
    find_files("{" JOURNAL_FILE "," SET_ASIDE_FILE "}", others, sizeof others);
    if (!has_content(DATABASE_FILE))
        find_files(LOG_FILE, others, sizeof others);
    if (!databases[0] && !others[0])
        return true;
    log_line("rogue.db is %s in %s, beside other data:%s%s", access(DATABASE_FILE, F_OK) == 0 ? "empty" : "missing",
             folder, others, databases);
    if (databases[0])
        log_line("the players and games may be in%s: move the right one back, with the files beside it", databases);
    return log_failure("put rogue.db back, or use roguectl restore; to begin again with no players, empty the folder");
}

bool data_files_prepare(const char *folder)
{
    if (reserve_is_needed())
        reserve_spend();
    if (!replacement_settle())
        return false;
    if (!has_content(DATABASE_FILE))
        return may_start_afresh(folder);
    unlink("backup.partial"); /* What a kill left of a backup or a restore by release 0.1. */
    unlink("restore.partial");
    return true;
}

/* Reads all that no server can run without. */
static void read_essentials(struct data_files *files)
{
    struct database *database = files->database;

    database_begin(database, false);
    free(bans_list(database));
    files->journal = journal_open(JOURNAL_FILE, database);
    database_commit(database);
}

static void drain_journal(struct data_files *files)
{
    struct jobs none = STAILQ_HEAD_INITIALIZER(none);

    if (batch_commit(files, journal_position(files->journal), &none))
        journal_release(files->journal, journal_position(files->journal));
}

static void find_last_ids(struct data_files *files)
{
    struct set_aside_summary aside = set_aside_summarize(files->set_aside);
    int64_t account = accounts_last_id(files->database);
    int64_t save = saves_last_id(files->database);

    files->last_account = MAX(account, aside.last_account);
    files->last_save = MAX(save, aside.last_save);
}

/* If this fails, players only lose their way past the lockout, or wait for the next start to get a game back. */
static void tidy_saves(struct data_files *files)
{
    database_begin(files->database, true);
    saves_drop_open(files->database, time(NULL));
    if (set_aside_summarize(files->set_aside).saves == 0)
        saves_put_all_back(files->database);
    database_commit(files->database);
    database_forget_failure(files->database);
}

/* A fault of the database's is left in it. Any other is logged, and makes this false. */
static bool try_opening(struct data_files *files, const char *folder)
{
    struct database *database = database_connect(DATABASE_FILE, DATABASE_WRITE);
    bool is_new = database_version(database) == 0 && !database_failed(database);

    *files = (struct data_files){database, .set_aside = set_aside_open(SET_ASIDE_FILE)};
    if (!files->set_aside)
        return log_failure("cannot read %s in %s: %s", SET_ASIDE_FILE, folder, strerror(errno));
    if (is_new && !may_start_afresh(folder))
        return false;
    database_migrate(database, SCHEMA_VERSION);
    if (!database_failed(database))
        read_essentials(files);
    if (!database_failed(database))
        drain_journal(files);
    find_last_ids(files);
    if (!database_failed(database))
        tidy_saves(files);
    return true;
}

/* Damage elsewhere is the operator's to deal with. With this damage there could be no server at all. */
static bool salvage_at_start(struct data_files *files, const char *folder)
{
    struct set_aside *aside;
    char name[SET_ASIDE_REPORT_SIZE], *report;

    snprintf(name, sizeof name, "rogue.db in %s, which will not open (%s)", folder, database_error(files->database));
    sd_notify(0, "STATUS=Salvaging the database\nEXTEND_TIMEOUT_USEC=3600000000");
    data_files_close(files);
    report = repair_data_folder(name);
    sd_notify(0, "STATUS=");
    if (!report)
        return false;
    aside = set_aside_open(SET_ASIDE_FILE);
    if (aside)
        damage_report(aside, "salvaged %s: the log says what was lost", name);
    set_aside_close(aside);
    for (char *rest = report; *rest;)
        log_line("%s", strsep(&rest, "\n"));
    free(report);
    return true;
}

/* Returns whether it is worth another try. */
static bool overcome(struct data_files *files, const char *folder, bool *salvaged)
{
    if (database_is_damaged(files->database) && !*salvaged) {
        *salvaged = true;
        return salvage_at_start(files, folder);
    }
    if (!database_may_be_full(files->database) || !reserve_spend())
        return log_failure("cannot open rogue.db in %s: %s", folder,
                           reserve_is_needed() ? "the disk is full" : database_error(files->database));
    data_files_close(files);
    return true;
}

bool data_files_open(struct data_files *files, const char *folder)
{
    bool salvaged = false;

    wal_index_catch_faults();
    while (try_opening(files, folder)) {
        if (!database_failed(files->database)) {
            reserve_fill();
            return true;
        }
        if (!overcome(files, folder, &salvaged))
            break;
    }
    return false;
}

void data_files_close(struct data_files *files)
{
    set_aside_close(files->set_aside);
    journal_close(files->journal);
    database_close(files->database);
    *files = (struct data_files){0};
}
