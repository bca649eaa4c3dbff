#include "server/app/command_line.h"

#include "protocol/locations.h"
#include "server/base/config_file.h"
#include "server/base/files.h"
#include "server/base/log.h"
#include "server/base/route.h"
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NAME_SIZE = 128 };

/* Above any letter. A listener's flag is FLAG_LISTEN plus its route. */
enum { FLAG_DATA = 256, FLAG_CONFIG, FLAG_SET, FLAG_PUBLIC, FLAG_VERSION, FLAG_CHECK, FLAG_SAMPLE, FLAG_LISTEN };
enum { FLAG_HELP = 'h', FLAG_LACKS_VALUE = ':', FLAG_UNKNOWN = '?', NO_MORE_FLAGS = -1 };

struct flag {
    int id;
    const char *value, *typed;
};

/* Set optind to 0 to begin with the first. */
static struct flag next_flag(const struct command_line *line)
{
    struct option options[ROUTE_COUNT + 9] = {
        [ROUTE_COUNT] = {"data", required_argument, NULL, FLAG_DATA},
        {"config", required_argument, NULL, FLAG_CONFIG},
        {"set", required_argument, NULL, FLAG_SET},
        {"public", no_argument, NULL, FLAG_PUBLIC},
        {"version", no_argument, NULL, FLAG_VERSION},
        {"check", no_argument, NULL, FLAG_CHECK},
        {"sample-config", no_argument, NULL, FLAG_SAMPLE},
        {"help", no_argument, NULL, FLAG_HELP},
    };
    struct flag flag = {.typed = line->arguments[MIN(MAX(optind, 1), line->count)]};

    for (int route = 0; route < ROUTE_COUNT; route++)
        options[route] = (struct option){routes[route].name, required_argument, NULL, FLAG_LISTEN + route};
    flag.id = getopt_long(line->count, line->arguments, "+:h", options, NULL);
    flag.value = optarg;
    return flag;
}

static bool check_flag(struct flag flag)
{
    int length = (int)strcspn(flag.typed, "=");

    if (flag.id == FLAG_LACKS_VALUE || (flag.value && !flag.value[0]))
        return log_failure("%.*s needs a value", length, flag.typed);
    if (flag.id == FLAG_UNKNOWN && optopt != 0 && flag.typed[1] == '-')
        return log_failure("%.*s takes no value", length, flag.typed);
    if (flag.id == FLAG_UNKNOWN)
        return log_failure("there is no flag %.*s; --help lists them", length, flag.typed);
    return true;
}

bool command_line_parse(struct command_line *line, int count, char **arguments)
{
    *line = (struct command_line){.count = count, .arguments = arguments};
    if (!getcwd(line->folder, sizeof line->folder))
        strcpy(line->folder, "/");
    optind = 0;
    for (struct flag flag = next_flag(line); flag.id != NO_MORE_FLAGS; flag = next_flag(line)) {
        if (!check_flag(flag))
            return false;
        if (flag.id == FLAG_CONFIG)
            line->config = flag.value;
        line->names_data |= flag.id == FLAG_DATA;
        line->help |= flag.id == FLAG_HELP;
        line->version |= flag.id == FLAG_VERSION;
        line->check |= flag.id == FLAG_CHECK;
        line->sample |= flag.id == FLAG_SAMPLE;
    }
    line->first_word = optind;
    /* An installed program, run by root with nothing named, is the system's server or speaks to it. */
    if (!line->config && !line->names_data && geteuid() == 0)
        line->config = realpath(files_installed(SHARED_FILES "/rogued.conf", (char[PATH_MAX]){0}), line->system_config);
    return true;
}

static bool apply_assignment(struct settings *settings, const char *assignment, struct setting_source from)
{
    const char *equals = strchr(assignment, '=');
    char name[NAME_SIZE];

    if (!equals)
        return log_failure("--set takes SECTION.KEY=VALUE, not \"%.*s\"", log_safe_length(assignment), assignment);
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    return settings_assign(settings, name, equals + 1, from);
}

static bool apply_flag(struct settings *settings, struct flag flag, struct setting_source from)
{
    char name[NAME_SIZE];

    if (flag.id == FLAG_PUBLIC)
        return settings_assign(settings, "listen.public", "yes", from);
    if (flag.id == FLAG_DATA)
        return settings_assign(settings, "server.data", flag.value, from);
    if (flag.id == FLAG_SET)
        return apply_assignment(settings, flag.value, from);
    if (flag.id < FLAG_LISTEN)
        return true;
    snprintf(name, sizeof name, "listen.%s", routes[flag.id - FLAG_LISTEN].name);
    return settings_assign(settings, name, flag.value, from);
}

/* Listeners that are named by flags replace all those in the file. */
static bool apply_flags(const struct command_line *line, struct settings *settings, struct setting_source from)
{
    bool named_listener = false;

    optind = 0;
    for (struct flag flag = next_flag(line); flag.id != NO_MORE_FLAGS; flag = next_flag(line)) {
        if (flag.id >= FLAG_LISTEN && !named_listener)
            settings_forget_listeners(settings);
        named_listener |= flag.id >= FLAG_LISTEN;
        if (!apply_flag(settings, flag, from))
            return false;
    }
    return true;
}

bool command_line_load(const struct command_line *line, struct settings *settings)
{
    struct setting_source from = {"", line->folder};
    char path[2 * PATH_MAX];

    settings_init(settings);
    if (line->config) {
        snprintf(path, sizeof path, "%s/%s", line->folder, line->config);
        if (!config_file_read(settings, line->config[0] == '/' ? line->config : path))
            return false;
    }
    if (!apply_flags(line, settings, from))
        return false;
    return settings->data[0] ? true : settings_assign(settings, "server.data", locations_data(path), from);
}
