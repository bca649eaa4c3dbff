/* The handshake that turns a request into a WebSocket. */
#ifndef SERVER_WEB_HTTP_UPGRADE_H
#define SERVER_WEB_HTTP_UPGRADE_H

#include "server/web/http/request.h"

enum { UPGRADE_ANSWER_SIZE = 160 };

/* A page may open one only if it came from this site, by the request's Host or by `hostname`. */
struct fault upgrade_answer(const struct web_request *request, const char *hostname,
                            char answer[static UPGRADE_ANSWER_SIZE]);

#endif
