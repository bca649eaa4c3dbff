/* One HTTP connection: it takes a request, sends the answer no faster than the client reads, and takes the next. */
#ifndef SERVER_WEB_HTTP_EXCHANGE_H
#define SERVER_WEB_HTTP_EXCHANGE_H

#include "protocol/common.h"
#include "server/base/rate.h"
#include "server/base/runtime.h"
#include "server/net/client.h"
#include "server/net/connection.h"
#include "server/web/http/response.h"

#define FAULT_BUSY ((struct fault){HTTP_STATUS_SERVICE_UNAVAILABLE, "The site is too busy. Please try again soon."})

struct exchange;
typedef void request_handler(struct exchange *exchange);

/* Whoever is making an answer that takes time. */
struct producer {
    void (*more)(struct exchange *exchange);   /* Optional: all that was written has been sent. */
    void (*cancel)(struct exchange *exchange); /* The client has gone, and the exchange must not be used again. */
    int cost;                                  /* Of each call of `more`, where playing one input of a game is 1. */
};

struct exchanges {
    struct runtime *runtime;
    struct addresses *addresses;
    TAILQ_HEAD(, exchange) all; /* Whichever has gone longest without an answer is first. */
    int count;                  /* Those that are closing are not counted. */
    struct rate producer_rate;  /* All producers share it, so that downloads leave time for play. */
    int64_t answers[5];         /* By the first digit of the status, less one. */
};

struct exchange {
    struct client client; /* Behind a proxy, it is that of the present request. */
    struct web_request request;
    const struct producer *producer;
    void *producer_data; /* The producer's own, as is the next. */
    LIST_ENTRY(exchange) among_waiting;

    struct exchanges *exchanges;
    TAILQ_ENTRY(exchange) link;
    request_handler *handle;
    struct connection connection;
    struct peer socket_peer; /* At the other end of the socket. */
    char local_host[INET6_ADDRSTRLEN];
    bool from_proxy, chunked, finished, must_pause;
    enum { EXCHANGE_RECEIVING, EXCHANGE_PREPARING, EXCHANGE_SENDING, EXCHANGE_LINGERING, EXCHANGE_CLOSING } state;
    int64_t deadline;
    struct event *wake;
    struct evbuffer *unsent;
    size_t input_start, input_end, discarded;
    char input[2048];
};

/* Takes over the socket, and calls `handle` with each good request. With a fault, it has done nothing. */
struct fault exchanges_accept(struct exchanges *exchanges, const struct client *accepted, request_handler *handle);
/* Ends those that have run out of time. */
void exchanges_tick(struct exchanges *exchanges);
/* They leave the list later, from the loop. */
void exchanges_close(struct exchanges *exchanges);

/* The server's name, as this client should be told it. */
const char *exchange_host(struct exchange *exchange);

/* The first borrows the response, and the second frees it. */
void exchange_answer(struct exchange *exchange, const struct response *response);
void exchange_answer_and_free(struct exchange *exchange, struct response response);

/*
 * An answer in parts: nothing goes out until a flush or the finish, and after the finish the producer is not called.
 * exchange_write_static() is for bytes that outlive every exchange, in an answer of known length.
 */
void exchange_begin(struct exchange *exchange, const struct response *head, int64_t length);
void exchange_write(struct exchange *exchange, const void *bytes, size_t size);
void exchange_write_static(struct exchange *exchange, const void *bytes, size_t size);
void exchange_flush(struct exchange *exchange);
void exchange_finish(struct exchange *exchange);

/* Answers with the fault or, if an answer has begun, cuts that short. The producer is abandoned. */
void exchange_fail(struct exchange *exchange, struct fault fault);

/* For after something else has taken over its connection and its client's address. It is freed soon after. */
void exchange_end_upgraded(struct exchange *exchange);

#endif
