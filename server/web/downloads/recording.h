/* A finished game as a terminal would have shown it, for other players of recordings. */
#ifndef SERVER_WEB_DOWNLOADS_RECORDING_H
#define SERVER_WEB_DOWNLOADS_RECORDING_H

struct exchange;
struct inquiry;

void recording_serve_ttyrec(struct exchange *exchange, const struct inquiry *inquiry);
void recording_serve_asciicast(struct exchange *exchange, const struct inquiry *inquiry);

#endif
