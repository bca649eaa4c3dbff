/* The MEGA65 client, with this server's address built in. */
#ifndef SERVER_WEB_DOWNLOADS_MEGA65_H
#define SERVER_WEB_DOWNLOADS_MEGA65_H

#include "scores/database.h"

struct exchange;
struct query;
struct web;

enum { MEGA65_FILE_COUNT = 2 };

struct mega65_files {
    struct blob images[MEGA65_FILE_COUNT]; /* Empty if they are not installed. */
};

/* From outside the data folder, so before root is given up. */
void mega65_load(struct mega65_files *files);
void mega65_free(struct mega65_files *files);

/* Only if the files are installed, and the cells port is open. */
bool mega65_is_offered(const struct web *web);

void mega65_serve(struct exchange *exchange, const struct query *query);

#endif
