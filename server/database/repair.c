#include "server/database/repair.h"

#include "scores/salvage.h"
#include "server/base/file_names.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/database/replacement.h"
#include <stdlib.h>

static bool repair(const char *name, FILE *report)
{
    static const struct salvage_paths paths = {DATABASE_FILE, SET_ASIDE_FILE, JOURNAL_FILE, DRAFT(DATABASE_FILE)};
    char error[DATABASE_ERROR_SIZE];

    if (!replacement_begin())
        return false;
    if (!salvage(&paths, report, error))
        return log_failure("cannot salvage %s: %s. Nothing was changed", name, error);
    return replacement_commit(report);
}

char *repair_data_folder(const char *name)
{
    char *text = NULL;
    size_t size;
    FILE *report = require(open_memstream(&text, &size));
    bool repaired = repair(name, report);

    fclose(report);
    replacement_abandon();
    if (repaired)
        return text;
    free(text);
    return NULL;
}
