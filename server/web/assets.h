/* The files of clients/web/, and the guide with its pictures, which the build turns into a table. */
#ifndef SERVER_WEB_ASSETS_H
#define SERVER_WEB_ASSETS_H

#include <stddef.h>
#include <stdint.h>

struct exchange;
struct query;

struct asset {
    const char *name, *type;
    size_t size;
    const unsigned char *bytes;
};

/* Ends with one that has no name. */
extern const struct asset assets[];

/* Part of their URL. It changes whenever one of them does, so a browser may keep them for good. */
extern const int64_t assets_edition;

/* NULL if there is none of that name. */
const struct asset *assets_find(const char *name);

void assets_serve(struct exchange *exchange, const struct query *query);
void assets_serve_robots(struct exchange *exchange, const struct query *query);

#endif
