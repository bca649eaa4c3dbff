#include "server/core/invocation.h"

#include "protocol/locations.h"
#include "server/core/config_file.h"
#include "server/core/files.h"
#include "server/core/log.h"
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

bool invocation_parse(struct invocation *invocation, int count, char **arguments)
{
    char **rest = arguments + (count > 0);

    *invocation = (struct invocation){.arguments = arguments};
    if (!getcwd(invocation->folder, sizeof invocation->folder))
        strcpy(invocation->folder, "/");
    while (*rest && (*rest)[0] == '-') {
        struct flag flag = next_flag(&rest);

        if (flag.takes_value ? !flag.value || !flag.value[0] : flag.value != NULL)
            return log_failure(flag.takes_value ? "%s needs a value" : "%s takes no value", flag.name);
        invocation->names_data |= is_named(&flag, "--data");
        if (is_named(&flag, "--config"))
            invocation->config = flag.value;
        else if (is_named(&flag, "--help") || is_named(&flag, "-h"))
            invocation->help = true;
        else if (is_named(&flag, "--version"))
            invocation->version = true;
        else if (is_named(&flag, "--check"))
            invocation->check = true;
        else if (is_named(&flag, "--sample-config"))
            invocation->sample = true;
        else if (!flag.takes_value && !is_named(&flag, "--public"))
            return log_failure("there is no flag %s; --help lists them", flag.name);
    }
    /* An installed program, run by root with nothing named, is the system's server or speaks to it. */
    if (!invocation->config && !invocation->names_data && geteuid() == 0)
        invocation->config =
            realpath(files_installed(SHARED_FILES "/rogued.conf", (char[PATH_MAX]){0}), invocation->system_config);
    invocation->first_word = (int)(rest - arguments);
    return true;
}

static bool apply_assignment(struct settings *settings, const char *assignment, struct provenance from)
{
    const char *equals = strchr(assignment, '=');
    char name[2 * NAME_SIZE];

    if (!equals)
        return log_failure("--set takes SECTION.KEY=VALUE, not \"%s\"", assignment);
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    return settings_assign(settings, name, equals + 1, from);
}

static bool apply_flags(const struct invocation *invocation, struct settings *settings)
{
    struct provenance from = {"", invocation->folder};
    bool good = true, named_listener = false;

    for (char **rest = invocation->arguments + 1;
         good && *rest && rest < invocation->arguments + invocation->first_word;) {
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

bool invocation_load(const struct invocation *invocation, struct settings *settings)
{
    char path[2 * PATH_MAX];

    settings_init(settings);
    if (invocation->config) {
        snprintf(path, sizeof path, "%s/%s", invocation->folder, invocation->config);
        if (!config_file_read(settings, invocation->config[0] == '/' ? invocation->config : path))
            return false;
    }
    return apply_flags(invocation, settings) &&
           (settings->data[0] || settings_assign(settings, "server.data", locations_data(path),
                                                 (struct provenance){"", invocation->folder}));
}
