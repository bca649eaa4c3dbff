#include "server/links/terminals.h"

#include "protocol/terminal/terminal.h"
#include "protocol/terminal/terminfo.h"
#include "protocol/text.h"
#include "server/base/memory.h"
#include "server/session/session.h"
#include "server/session/session_job.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct loaded {
    struct terminal terminal;
    struct loaded *next;
};

struct terminals {
    struct worker *file_readers;
    int baud;
    struct loaded *first;
};

struct terminal_search {
    struct session_job job;
    void (*found)(struct session *, const struct terminal *);
    struct terminals *terminals;
    struct terminal terminal;
};

/* Terminfo has no entry for most of these. Its "ansi" is one maker's, and clients use the word for any. */
static const struct {
    const char *name;
    const struct terminal *terminal;
} aliases[] = {
    {"ansi", &terminal_ansi},        {"ansi-bbs", &terminal_bbs},        {"syncterm", &terminal_bbs},
    {"zimodem", &terminal_ansi},     {"vtnt", &terminal_ansi},           {"unknown", &terminal_ansi},
    {"network", &terminal_ansi},     {"petscii", &terminal_petscii40},   {"petscii40", &terminal_petscii40},
    {"c64", &terminal_petscii40},    {"petscii80", &terminal_petscii80}, {"c128", &terminal_petscii80},
    {"mega65", &terminal_petscii80}, {"mudlet", &terminal_dumb},         {"line", &terminal_dumb},
};

/* Names that telnet's own register gives otherwise than terminfo does. */
static const struct {
    const char *registered, *terminfo;
} spellings[] = {
    {"dec-vt100", "vt100"}, {"dec-vt52", "vt52"}, {"lsi-adm-3a", "adm3a"}, {"adm-3a", "adm3a"},
    {"wyse-50", "wy50"},    {"wyse-60", "wy60"},  {"wyse", "wy50"},
};

struct terminals *terminals_new(struct worker *file_readers, int baud)
{
    struct terminals *terminals = allocate(sizeof *terminals);

    *terminals = (struct terminals){.file_readers = file_readers, .baud = baud};
    return terminals;
}

void terminals_free(struct terminals *terminals)
{
    if (!terminals)
        return;

    for (struct loaded *loaded = terminals->first, *next; loaded; loaded = next) {
        next = loaded->next;
        free(loaded);
    }
    free(terminals);
}

static const struct terminal *find_loaded(struct terminals *terminals, const char *name)
{
    for (int i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(aliases[i].name, name) == 0)
            return aliases[i].terminal;
    for (const struct loaded *loaded = terminals->first; loaded; loaded = loaded->next)
        if (strcmp(loaded->terminal.name, name) == 0)
            return &loaded->terminal;
    return NULL;
}

static void read_description(struct job *job, struct database *unused)
{
    struct terminal_search *search = session_job_data(job);

    (void)unused;

    job->succeeded = terminfo_read(&search->terminal, search->terminals->baud);
}

static void on_read(struct job *job)
{
    struct terminal_search *search = session_job_data(job);
    struct terminals *terminals = search->terminals;

    if (job->succeeded && !find_loaded(terminals, search->terminal.name)) {
        struct loaded *loaded = allocate(sizeof *loaded);

        *loaded = (struct loaded){search->terminal, terminals->first};
        terminals->first = loaded;
    }
    search->found(session_job_session(job), find_loaded(terminals, search->terminal.name));
}

/* False if it could not be the name of a terminal, and so must not be looked for as a file. */
static bool normalize(const char *given, char name[static TERMINAL_NAME_SIZE])
{
    text_copy(name, TERMINAL_NAME_SIZE, given);
    name[strcspn(name, " ")] = '\0'; /* Some clients add their version. */
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    for (int i = 0; i < COUNT_OF(spellings); i++)
        if (strcmp(spellings[i].registered, name) == 0)
            text_copy(name, TERMINAL_NAME_SIZE, spellings[i].terminfo);
    return isalnum((unsigned char)name[0]) && name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789+-._")] == '\0';
}

void terminals_find(struct terminals *terminals, struct session *session, const char *name,
                    void (*found)(struct session *, const struct terminal *))
{
    char spelled[TERMINAL_NAME_SIZE];
    bool valid = normalize(name, spelled);
    const struct terminal *known = valid ? find_loaded(terminals, spelled) : NULL;
    struct terminal_search *search;

    if (!valid || known) {
        found(session, known);
        return;
    }
    search = session_job_new(session, sizeof *search);
    search->found = found;
    search->terminals = terminals;
    text_copy(search->terminal.name, sizeof search->terminal.name, spelled);
    worker_submit(terminals->file_readers, session_job_begin(&search->job, read_description, on_read));
}
