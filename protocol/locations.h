/* Where the server and the rogue command expect to find each other, unless they are told otherwise. */
#ifndef PROTOCOL_LOCATIONS_H
#define PROTOCOL_LOCATIONS_H

#include <limits.h>

#define INSTALLED_SOCKET "/run/rogued/play"
#define SOCKET_IN_DATA "play"

/* Where the user's programs keep their state, by the XDG rules, then `relative`. Returns `path`. */
const char *locations_state(const char *relative, char path[static PATH_MAX]);

/* The data folder: /var/lib/rogued for root, and for anyone else rogued in their state folder. Returns `path`. */
const char *locations_data(char path[static PATH_MAX]);

#endif
