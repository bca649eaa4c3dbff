#include "protocol/locations.h"

#include "protocol/text.h"
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    const struct passwd *user;

    if (home)
        return home;
    user = getpwuid(getuid());
    return user ? user->pw_dir : ".";
}

const char *locations_state(const char *relative, char path[static PATH_MAX])
{
    const char *state = getenv("XDG_STATE_HOME");

    if (state && state[0] == '/')
        snprintf(path, PATH_MAX, "%s/%s", state, relative);
    else
        snprintf(path, PATH_MAX, "%s/.local/state/%s", home_folder(), relative);
    return path;
}

const char *locations_data(char path[static PATH_MAX])
{
    if (geteuid() != 0)
        return locations_state("rogued", path);
    text_copy(path, PATH_MAX, "/var/lib/rogued");
    return path;
}
