#include "server/base/command_line.h"

#include "protocol/locations.h"
#include "server/base/config_file.h"
#include "server/base/files.h"
#include "server/base/log.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NAME_SIZE = 64 };

struct flag {
    char name[NAME_SIZE], listener[2 * NAME_SIZE]; /* The second is the setting that it may stand for. */
    const char *value;                             /* NULL if it takes none, or lacks one. */
    bool takes_value;
};

static bool is_named(const struct flag *flag, const char *name)
{
    return strcmp(flag->name, name) == 0;
}

/* Takes --NAME, --NAME VALUE or --NAME=VALUE, and steps past it. */
static struct flag next_flag(char ***arguments)
{
    const char *text = *(*arguments)++, *equals = strchr(text, '=');
    struct flag flag = {.value = equals ? equals + 1 : NULL};

    snprintf(flag.name, sizeof flag.name, "%.*s", (int)strcspn(text, "="), text);
    snprintf(flag.listener, sizeof flag.listener, "listen.%s", flag.name + (text[1] == '-' ? 2 : 0));
    flag.takes_value = is_named(&flag, "--data") || is_named(&flag, "--config") || is_named(&flag, "--set") ||
                       settings_is_list(settings_find(flag.listener));
    if (flag.takes_value && !equals && **arguments)
        flag.value = *(*arguments)++;
    return flag;
}

bool command_line_parse(struct command_line *command_line, int count, char **arguments)
{
    char **rest = arguments + (count > 0);

    *command_line = (struct command_line){.arguments = arguments};
    if (!getcwd(command_line->folder, sizeof command_line->folder))
        strcpy(command_line->folder, "/");
    while (*rest && (*rest)[0] == '-') {
        struct flag flag = next_flag(&rest);

        if (flag.takes_value ? !flag.value || !flag.value[0] : flag.value != NULL)
            return log_failure(flag.takes_value ? "%s needs a value" : "%s takes no value", flag.name);
        command_line->names_data |= is_named(&flag, "--data");
        if (is_named(&flag, "--config"))
            command_line->config = flag.value;
        else if (is_named(&flag, "--help") || is_named(&flag, "-h"))
            command_line->help = true;
        else if (is_named(&flag, "--version"))
            command_line->version = true;
        else if (is_named(&flag, "--check"))
            command_line->check = true;
        else if (is_named(&flag, "--sample-config"))
            command_line->sample = true;
        else if (!flag.takes_value && !is_named(&flag, "--public"))
            return log_failure("there is no flag %s; --help lists them", flag.name);
    }
    /* An installed program, run by root with nothing named, is the system's server or speaks to it. */
    if (!command_line->config && !command_line->names_data && geteuid() == 0)
        command_line->config =
            realpath(files_installed(SHARED_FILES "/rogued.conf", (char[PATH_MAX]){0}), command_line->system_config);
    command_line->first_word = (int)(rest - arguments);
    return true;
}

static bool apply_assignment(struct settings *settings, const char *assignment, struct setting_source from)
{
    const char *equals = strchr(assignment, '=');
    char name[2 * NAME_SIZE];

    if (!equals)
        return log_failure("--set takes SECTION.KEY=VALUE, not \"%s\"", assignment);
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    return settings_assign(settings, name, equals + 1, from);
}

static bool apply_flags(const struct command_line *command_line, struct settings *settings)
{
    struct setting_source from = {"", command_line->folder};
    bool good = true, named_listener = false;

    for (char **rest = command_line->arguments + 1;
         good && *rest && rest < command_line->arguments + command_line->first_word;) {
        struct flag flag = next_flag(&rest);
        bool is_listener = settings_is_list(settings_find(flag.listener));

        if (is_listener && !named_listener)
            settings_forget_listeners(settings);
        named_listener |= is_listener;
        if (is_listener || is_named(&flag, "--public"))
            good = settings_assign(settings, flag.listener, is_listener ? flag.value : "yes", from);
        else if (is_named(&flag, "--data"))
            good = settings_assign(settings, "server.data", flag.value, from);
        else if (is_named(&flag, "--set"))
            good = apply_assignment(settings, flag.value, from);
    }
    return good;
}

bool command_line_load(const struct command_line *command_line, struct settings *settings)
{
    char path[2 * PATH_MAX];

    settings_init(settings);
    if (command_line->config) {
        snprintf(path, sizeof path, "%s/%s", command_line->folder, command_line->config);
        if (!config_file_read(settings, command_line->config[0] == '/' ? command_line->config : path))
            return false;
    }
    return apply_flags(command_line, settings) &&
           (settings->data[0] || settings_assign(settings, "server.data", locations_data(path),
                                                 (struct setting_source){"", command_line->folder}));
}
