/* /xlogfile, whole or in part. */
#ifndef SERVER_WEB_DOWNLOADS_XLOGFILE_H
#define SERVER_WEB_DOWNLOADS_XLOGFILE_H

struct exchange;
struct query;

void xlogfile_serve(struct exchange *exchange, const struct query *query);

#endif
