/* A finished game as a terminal would have shown it, for other players of recordings. */
#ifndef SERVER_WEB_DOWNLOADS_RECORDING_H
#define SERVER_WEB_DOWNLOADS_RECORDING_H

struct exchange;
struct query;

void recording_serve_ttyrec(struct exchange *exchange, const struct query *query);
void recording_serve_asciicast(struct exchange *exchange, const struct query *query);

#endif
