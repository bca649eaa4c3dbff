#include "server/web/downloads/mega65.h"

#include "protocol/mega65/image.h"
#include "server/base/files.h"
#include "server/base/memory.h"
#include "server/net/listener.h"
#include "server/web/render_job.h"
#include "server/web/web.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_SIZE = 8192 };

static const char *const names[MEGA65_FILE_COUNT] = {"rogue.prg", "rogue.d81"};

void mega65_load(struct mega65_files *files)
{
    char relative[PATH_MAX], path[PATH_MAX];

    for (int i = 0; i < MEGA65_FILE_COUNT; i++) {
        snprintf(relative, sizeof relative, SHARED_FILES "/%s", names[i]);
        if (access(files_installed(relative, path), F_OK) == 0)
            files_read(path, MEGA65_MOST_BYTES, &files->images[i]);
    }
}

void mega65_free(struct mega65_files *files)
{
    for (int i = 0; i < MEGA65_FILE_COUNT; i++)
        free(files->images[i].bytes);
}

bool mega65_is_offered(const struct web *web)
{
    return web->mega65.images[0].size > 0 && web->mega65.images[1].size > 0 &&
           listeners_port(web->listeners, ROUTE_CELLS) != 0;
}

/* Only the blocks that differ are copied, so a slow client does not hold a whole disk's worth of memory. */
static void send_patched(struct exchange *exchange, const struct blob *image, const uint8_t *patched)
{
    exchange_begin(exchange,
                   &(struct response){HTTP_STATUS_OK, TYPE_BINARY, .headers = "Content-Disposition: attachment\r\n"},
                   (int64_t)image->size);
    for (size_t at = 0; at < image->size; at += BLOCK_SIZE) {
        size_t size = MIN(image->size - at, BLOCK_SIZE);

        if (memcmp(image->bytes + at, patched + at, size) == 0)
            exchange_write_static(exchange, image->bytes + at, size);
        else
            exchange_write(exchange, patched + at, size);
    }
    exchange_finish(exchange);
}

static void send_image(struct exchange *exchange, const struct blob *image, const char *host)
{
    static const struct fault undialable = {
        HTTP_STATUS_CONFLICT,
        "A MEGA65 cannot dial this address. Ask by IPv4, or have the operator set server.hostname."};
    uint8_t *patched = memcpy(require(malloc(image->size)), image->bytes, image->size);
    int port = listeners_port(web_of(exchange)->listeners, ROUTE_CELLS);

    if (mega65_patch_image(patched, image->size, host, port, NULL))
        web_answer_error(exchange, undialable);
    else
        send_patched(exchange, image, patched);
    free(patched);
}

void mega65_serve(struct exchange *exchange, const struct query *query)
{
    const struct web *web = web_of(exchange);
    const struct mega65_files *files = &web->mega65;

    for (int i = 0; i < MEGA65_FILE_COUNT; i++)
        if (strcmp(query->name, names[i]) == 0 && mega65_is_offered(web)) {
            send_image(exchange, &files->images[i], query->host);
            return;
        }
    web_answer_error(exchange, FAULT_NOT_FOUND);
}
