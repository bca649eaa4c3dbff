#include "server/links/terminals.h"

#include "protocol/terminal/terminal.h"
#include "protocol/terminal/terminfo.h"
#include "protocol/text.h"
#include "server/base/memory.h"
#include "server/server.h"
#include "server/session/session.h"
#include "server/session/session_job.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct kept {
    struct terminal terminal;
    struct kept *next;
};

struct terminals {
    struct worker *reader;
    struct kept *first;
};

struct terminal_search {
    struct session_job session_job;
    void (*found)(struct session *, const struct terminal *);
    int baud;
    struct terminal terminal;
};

/* Terminfo has no entry for most of these. Its "ansi" is one maker's, and clients use the word for any. */
static const struct {
    const char *name;
    const struct terminal *terminal;
} aliases[] = {
    {"ansi", &terminal_ansi},        {"ansi-bbs", &terminal_ansi},       {"syncterm", &terminal_ansi},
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

struct terminals *terminals_new(struct server *server)
{
    struct worker *reader = worker_new(server->base, 1);
    struct terminals *terminals;

    if (!reader)
        return NULL;
    terminals = allocate(sizeof *terminals);
    terminals->reader = reader;
    return terminals;
}

void terminals_free(struct terminals *terminals)
{
    if (!terminals)
        return;
    worker_free(terminals->reader);
    for (struct kept *kept = terminals->first, *next; kept; kept = next) {
        next = kept->next;
        free(kept);
    }
    free(terminals);
}

static const struct terminal *recall(struct terminals *terminals, const char *name)
{
    for (int i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(aliases[i].name, name) == 0)
            return aliases[i].terminal;
    for (const struct kept *kept = terminals->first; kept; kept = kept->next)
        if (strcmp(kept->terminal.name, name) == 0)
            return &kept->terminal;
    return NULL;
}

static void read_description(struct session_job *session_job)
{
    struct terminal_search *terminal_search = CONTAINER_OF(session_job, struct terminal_search, session_job);

    session_job->succeeded = terminfo_read(&terminal_search->terminal, terminal_search->baud);
}

static void on_read(struct session_job *session_job)
{
    struct terminal_search *terminal_search = CONTAINER_OF(session_job, struct terminal_search, session_job);
    struct terminals *terminals = session_job->session->server->terminals;

    if (session_job->succeeded && !recall(terminals, terminal_search->terminal.name)) {
        struct kept *kept = allocate(sizeof *kept);

        *kept = (struct kept){terminal_search->terminal, terminals->first};
        terminals->first = kept;
    }
    terminal_search->found(session_job->session, recall(terminals, terminal_search->terminal.name));
}

/* False if it could not be the name of a terminal, and so must not be looked for as a file. */
static bool spell(const char *given, char name[static TERMINAL_NAME_SIZE])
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

void terminals_find(struct session *session, const char *name, void (*found)(struct session *, const struct terminal *))
{
    struct terminals *terminals = session->server->terminals;
    const struct terminal *known = NULL;
    char spelled[TERMINAL_NAME_SIZE];
    struct terminal_search *terminal_search;

    if (!spell(name, spelled) || (known = recall(terminals, spelled))) {
        found(session, known);
        return;
    }
    terminal_search = session_job_new(session, sizeof *terminal_search);
    terminal_search->found = found;
    terminal_search->baud = session->server->settings.baud;
    text_copy(terminal_search->terminal.name, sizeof terminal_search->terminal.name, spelled);
    session_job_work(&terminal_search->session_job, terminals->reader, read_description, on_read);
}
