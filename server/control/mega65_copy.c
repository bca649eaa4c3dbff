#include "server/control/mega65_copy.h"

#include "protocol/cells/format.h"
#include "protocol/mega65/image.h"
#include "protocol/text.h"
#include "server/base/files.h"
#include "server/base/log.h"
#include "server/players/play_key.h"
#include <getopt.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct image_target {
    const char *host, *key, *folder; /* The key may be NULL. */
    int port;
};

static bool write_patched(const char *name, struct blob *image, const struct image_target *to)
{
    const char *fault = mega65_patch_image(image->bytes, image->size, to->host, to->port, to->key);
    char path[PATH_MAX];

    if (fault)
        return log_failure("mega65: %s", fault);
    snprintf(path, sizeof path, "%s/%s", to->folder, name);
    if (!files_write(path, image))
        return false;
    puts(path);
    return true;
}

static bool copy(const char *name, const struct image_target *to)
{
    char relative[PATH_MAX], path[PATH_MAX];
    struct blob image = {0};
    bool copied = false;

    snprintf(relative, sizeof relative, SHARED_FILES "/%s", name);
    if (files_read(files_installed(relative, path), MEGA65_MOST_BYTES, &image))
        copied = write_patched(name, &image, to);
    free(image.bytes);
    return copied;
}

static bool parse(int count, char **words, struct image_target *to)
{
    static const struct option options[] = {{"key", required_argument, NULL, 'k'}, {0}};
    char *colon;
    int flag;
    long long port;

    optind = 0;
    while ((flag = getopt_long(count, words, "+:", options, NULL)) == 'k')
        to->key = optarg;
    if (flag != -1 || count - optind != 2)
        return log_failure("usage: roguectl mega65 " MEGA65_COPY_ARGUMENTS);
    to->host = words[optind];
    to->folder = words[optind + 1];
    colon = strchr(words[optind], ':');
    if (!colon)
        return true;
    *colon = '\0';
    if (!text_to_number(colon + 1, 1, UINT16_MAX, &port))
        return log_failure("mega65: the port must be a number from 1 to 65535");
    to->port = (int)port;
    return true;
}

bool mega65_copy(int count, char **words)
{
    struct image_target to = {.port = CELLS_DEFAULT_PORT};
    uint8_t hash[KEY_HASH_SIZE];

    if (!parse(count, words, &to) || sodium_init() < 0)
        return false;
    if (to.key && !play_key_hash(to.key, hash))
        return log_failure("mega65: a play key is twelve letters and digits, like k7mq-2xfd-9wha");
    if (to.key)
        umask(0077);
    mkdir(to.folder, 0777);
    if (!copy("rogue.prg", &to))
        return false;
    return copy("rogue.d81", &to);
}
