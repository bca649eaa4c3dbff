#include "server/base/config_file.h"

#include "protocol/text.h"
#include "server/base/files.h"
#include "server/base/log.h"
#include <ini.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 256 * 1024, LONGEST_LINE = 2048 };

struct config_reader {
    struct settings *settings;
    const char *path, *folder, *rest;
    int line;
    int set_at[SETTINGS_MOST]; /* The line that gave each setting. */
    bool failed;
};

/* We feed inih ourselves, since it does not give its handler the line number. */
static char *next_line(char *line, int size, void *argument)
{
    struct config_reader *config = argument;
    const char *start = config->rest;
    int length = (int)strcspn(start, "\r\n");

    if (*start == '\0')
        return NULL;
    config->line++;
    config->rest += length + (start[length] != '\0') + (start[length] == '\r' && start[length + 1] == '\n');
    if (length > size - 3) {
        log_line("%s:%d: the line is too long", config->path, config->line);
        config->failed = true;
        length = 0;
    }
    snprintf(line, (size_t)size, "%.*s\n", length, start);
    return line;
}

static int take_setting(void *argument, const char *section, const char *key, const char *value)
{
    struct config_reader *config = argument;
    char place[PATH_MAX + 16], name[LONGEST_LINE], unquoted[LONGEST_LINE];
    int length = (int)strlen(value), quoted = length >= 2 && strchr("\"'", value[0]) && value[length - 1] == value[0],
        index;
    bool good;

    section += strspn(section, " \t");
    snprintf(place, sizeof place, "%s:%d: ", config->path, config->line);
    snprintf(name, sizeof name, "%.*s%s%s", (int)strcspn(section, " \t"), section, section[0] ? "." : "", key);
    snprintf(unquoted, sizeof unquoted, "%.*s", length - 2 * quoted, value + quoted);
    index = settings_find(name);
    if (index >= 0 && config->set_at[index] && !settings_is_list(index))
        good = log_failure("%s%s was already set on line %d", place, name, config->set_at[index]);
    else
        good = settings_assign(config->settings, name, unquoted, (struct setting_source){place, config->folder});
    if (good)
        config->set_at[index] = config->line;
    else
        config->failed = true;
    return true;
}

static bool parse(struct settings *settings, const char *path, const char *text)
{
    char folder[PATH_MAX];
    struct config_reader config = {.settings = settings, .path = path, .rest = text};
    int bad_line;

    text_copy(folder, sizeof folder, path);
    config.folder = dirname(folder);
    ini_allow_multiline = false; /* An indented line is a line like any other. */
    ini_inline_comment_prefixes = ini_start_comment_prefixes;
    ini_max_line = LONGEST_LINE;
    bad_line = ini_parse_stream(next_line, &config, take_setting, &config);
    if (bad_line != 0)
        return log_failure("%s:%d: this is neither [section] nor key = value", path, bad_line);
    return !config.failed;
}

bool config_file_read(struct settings *settings, const char *path)
{
    struct blob file = {0};
    bool good = files_read(path, MOST_BYTES, &file);

    if (good && file.size == MOST_BYTES)
        good = log_failure("%s is too large for a configuration file", path);
    else if (good && memchr(file.bytes, '\0', file.size))
        good = log_failure("%s is UTF-16, or not text at all: save it as UTF-8", path);
    else if (good)
        good = parse(settings, path, (const char *)file.bytes);
    free(file.bytes);
    return good;
}
