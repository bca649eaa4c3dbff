#include "server/control/mega65_copy.h"

#include "protocol/cells/format.h"
#include "protocol/mega65/image.h"
#include "server/base/files.h"
#include "server/base/log.h"
#include "server/players/play_key.h"
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool copy(const char *name, const char *host, int port, const char *key, const char *folder)
{
    char relative[PATH_MAX], path[PATH_MAX];
    struct blob image = {0};
    const char *fault;
    bool copied;

    snprintf(relative, sizeof relative, SHARED_FILES "/%s", name);
    copied = files_read(files_installed(relative, path), MEGA65_MOST_BYTES, &image);
    if (copied && (fault = mega65_patch_image(image.bytes, image.size, host, port, key)))
        copied = log_failure("mega65: %s", fault);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    copied = copied && files_write(path, &image) && puts(path) >= 0;
    free(image.bytes);
    return copied;
}

bool mega65_copy(int count, char **arguments)
{
    const char *key = count == 4 && strcmp(arguments[0], "--key") == 0 ? arguments[1] : NULL;
    uint8_t hash[KEY_HASH_SIZE];
    long port = CELLS_DEFAULT_PORT;
    char *host, *colon, *end;

    if (count != (key ? 4 : 2))
        return log_failure("usage: roguectl mega65 " MEGA65_COPY_ARGUMENTS);
    if (key && (sodium_init() < 0 || !play_key_hash(key, hash)))
        return log_failure("mega65: a play key is twelve letters and digits, like k7mq-2xfd-9wha");
    host = arguments[count - 2];
    if ((colon = strchr(host, ':'))) {
        *colon = '\0';
        if ((port = strtol(colon + 1, &end, 10)) < 1 || port > UINT16_MAX || *end != '\0')
            return log_failure("mega65: the port must be a number from 1 to 65535");
    }
    if (key)
        umask(0077);
    mkdir(arguments[count - 1], 0777);
    return copy("rogue.prg", host, (int)port, key, arguments[count - 1]) &&
           copy("rogue.d81", host, (int)port, key, arguments[count - 1]);
}
