#include "clients/terminal/state.h"

#include "clients/terminal/destination.h"
#include "protocol/locations.h"
#include "protocol/text.h"
#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *file_path(const struct destination *server, const char *kind, char path[static PATH_MAX])
{
    locations_state("rogue/", path);
    text_append(path, PATH_MAX, "%s.%s", server->name, kind);
    return path;
}

bool state_read(const struct destination *server, const char *kind, char *text, size_t size)
{
    char path[PATH_MAX];
    FILE *file = fopen(file_path(server, kind, path), "re");
    bool readable = file || errno == ENOENT;
    size_t length = 0;

    if (file) {
        length = fread(text, 1, size - 1, file);
        readable = !ferror(file);
    }
    text[length] = '\0';
    if (!readable)
        warn("cannot read %s", path);
    if (file)
        fclose(file);
    return readable;
}

static void make_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

/* `file` is `draft`, opened, or -1. */
static bool write_and_rename(int file, const char *text, const char *draft, const char *path)
{
    if (file < 0)
        return false;
    if (dprintf(file, "%s", text) < 0)
        return false;
    if (fsync(file) != 0)
        return false;
    return rename(draft, path) == 0;
}

bool state_write(const struct destination *server, const char *kind, const char *text)
{
    char path[PATH_MAX], draft[PATH_MAX + sizeof "XXXXXX"];
    bool written;
    int file;

    snprintf(draft, sizeof draft, "%sXXXXXX", file_path(server, kind, path));
    make_parents(path);
    file = mkstemp(draft);
    written = write_and_rename(file, text, draft, path);
    if (!written) {
        warn("cannot write %s", path);
        unlink(draft);
    }
    if (file >= 0)
        close(file);
    return written;
}
