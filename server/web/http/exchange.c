#include "server/web/http/exchange.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/base/rate.h"
#include "server/web/http/admission.h"
#include <event2/buffer.h>
#include <event2/event.h>
#include <netdb.h>
#include <stdlib.h>

enum { USUAL_HEAD_SIZE = 1024, PIECE_SIZE = 32 * 1024, MOST_DISCARDED = 2 * 1024 * 1024 };
enum { LINGER_MS = 1000, PAUSE_MS = 1000 };

static struct exchange *exchange_of(struct connection *connection)
{
    return CONTAINER_OF(connection, struct exchange, connection);
}

/* No answer is under way. */
static bool is_idle(const struct exchange *exchange)
{
    return exchange->state == EXCHANGE_RECEIVING || exchange->state == EXCHANGE_LINGERING;
}

static void allow_more_time(struct exchange *exchange)
{
    exchange->deadline = clock_ms() + (int64_t)exchange->exchanges->runtime->settings.request_seconds * 1000;
}

static void cancel_producer(struct exchange *exchange)
{
    const struct producer *producer = exchange->producer;

    exchange->producer = NULL;
    if (producer)
        producer->cancel(exchange);
}

static void close_exchange(struct exchange *exchange)
{
    if (exchange->state == EXCHANGE_CLOSING)
        return;
    exchange->state = EXCHANGE_CLOSING;
    exchange->exchanges->count--;
    cancel_producer(exchange);
    connection_close(&exchange->connection);
}

static void on_closed(struct connection *connection)
{
    struct exchange *exchange = exchange_of(connection);

    close_exchange(exchange);
    admission_disconnect(&exchange->client);
    TAILQ_REMOVE(&exchange->exchanges->all, exchange, link);
    event_free(exchange->wake);
    evbuffer_free(exchange->unsent);
    free(exchange);
}

/* A client that is still sending would be reset by a close, and might never read why it was refused. */
static void linger(struct exchange *exchange)
{
    exchange->state = EXCHANGE_LINGERING;
    exchange->deadline = clock_ms() + LINGER_MS;
    if (!exchange->connection.tls)
        shutdown(exchange->connection.socket, SHUT_WR);
    connection_listen(&exchange->connection, true);
}

static void await_request(struct exchange *exchange)
{
    int pause_ms = exchange->must_pause ? PAUSE_MS : 0;
    bool later = exchange->must_pause || exchange->input_start < exchange->input_end;

    exchange->state = EXCHANGE_RECEIVING;
    exchange->chunked = exchange->finished = exchange->must_pause = false;
    request_begin(&exchange->request);
    allow_more_time(exchange);
    exchange->deadline += pause_ms;
    if (exchange->from_proxy) /* Its next request may be another client's. */
        admission_disconnect(&exchange->client);
    TAILQ_REMOVE(&exchange->exchanges->all, exchange, link);
    TAILQ_INSERT_TAIL(&exchange->exchanges->all, exchange, link);
    connection_listen(&exchange->connection, !later);
    if (later) /* At most one request for each turn of the loop. */
        clock_set_timer(exchange->wake, pause_ms);
}

static void ask_for_more(struct exchange *exchange)
{
    static const struct rate_limit limit = {.count = 4000, .period_ms = 1000, .burst = 10000};
    struct rate *rate = &exchange->exchanges->producer_rate;
    int64_t wait_ms = rate_wait_ms(rate, limit);

    rate_spend(rate, limit, exchange->producer->cost);
    allow_more_time(exchange);
    exchange->deadline += wait_ms;
    if (wait_ms > 0)
        clock_set_timer(exchange->wake, wait_ms);
    else
        exchange->producer->more(exchange);
}

static void conclude(struct exchange *exchange)
{
    if (exchange->request.keep_alive)
        await_request(exchange);
    else if (exchange->request.fault.status)
        linger(exchange);
    else
        close_exchange(exchange);
}

void exchange_flush(struct exchange *exchange)
{
    struct evbuffer *unsent = exchange->unsent;

    while (connection_is_clear(&exchange->connection) && evbuffer_get_length(unsent) > 0) {
        size_t size = MIN(evbuffer_get_length(unsent), PIECE_SIZE);

        connection_write(&exchange->connection, evbuffer_pullup(unsent, (ssize_t)size), size);
        evbuffer_drain(unsent, size);
        allow_more_time(exchange);
    }
    if (exchange->state != EXCHANGE_SENDING || !connection_is_clear(&exchange->connection))
        return;
    if (exchange->producer && exchange->producer->more)
        ask_for_more(exchange);
    else if (exchange->finished)
        conclude(exchange);
}

void exchange_begin(struct exchange *exchange, const struct response *head, int64_t length)
{
    exchange->state = EXCHANGE_SENDING;
    exchange->chunked = length == LENGTH_UNKNOWN && exchange->request.is_http_1_1 && !exchange->request.head_only;
    exchange->exchanges->answers[head->status / 100 - 1]++;
    response_write_head(head, &exchange->request, length, exchange->unsent);
}

void exchange_write(struct exchange *exchange, const void *bytes, size_t size)
{
    if (exchange->request.head_only || size == 0)
        return;
    if (exchange->chunked)
        evbuffer_add_printf(exchange->unsent, "%zx\r\n", size);
    evbuffer_add(exchange->unsent, bytes, size);
    if (exchange->chunked)
        evbuffer_add_printf(exchange->unsent, "\r\n");
}

void exchange_write_static(struct exchange *exchange, const void *bytes, size_t size)
{
    if (!exchange->request.head_only && size > 0)
        evbuffer_add_reference(exchange->unsent, bytes, size, NULL, NULL);
}

void exchange_finish(struct exchange *exchange)
{
    if (exchange->chunked)
        evbuffer_add_printf(exchange->unsent, "0\r\n\r\n");
    exchange->producer = NULL;
    exchange->finished = true;
    exchange_flush(exchange);
}

void exchange_answer(struct exchange *exchange, const struct response *response)
{
    size_t size = evbuffer_get_length(response->body);

    evbuffer_expand(exchange->unsent, size + USUAL_HEAD_SIZE); /* So that the head and the body are one piece. */
    exchange_begin(exchange, response, (int64_t)size);
    exchange_write(exchange, evbuffer_pullup(response->body, -1), size);
    exchange_finish(exchange);
}

void exchange_answer_and_free(struct exchange *exchange, struct response response)
{
    exchange_answer(exchange, &response);
    response_free(&response);
}

void exchange_fail(struct exchange *exchange, struct fault fault)
{
    if (exchange->state > EXCHANGE_PREPARING) {
        close_exchange(exchange);
        return;
    }
    cancel_producer(exchange);
    exchange->request.fault = fault;
    /* A client that is over its limit is kept waiting: if it were closed, it would connect again at once. */
    exchange->must_pause = fault.status == HTTP_STATUS_TOO_MANY_REQUESTS && !exchange->from_proxy;
    exchange->request.keep_alive &= exchange->must_pause;
    exchange_answer_and_free(exchange, response_plain(fault));
}

static struct fault admit_request(struct exchange *exchange)
{
    struct client *client = &exchange->client;
    struct fault fault = {0};

    if (exchange->from_proxy)
        fault = admission_connect_forwarded(exchange->exchanges, client, &exchange->socket_peer, &exchange->request);
    if (!fault.status)
        fault = admission_charge(exchange->exchanges, client);
    exchange->exchanges->runtime->counters.refusals += fault.status != 0;
    return fault;
}

static void take_input(struct exchange *exchange)
{
    struct web_request *request = &exchange->request;
    struct fault fault;

    exchange->input_start +=
        request_feed(request, exchange->input + exchange->input_start, exchange->input_end - exchange->input_start);
    if (!request->complete) {
        connection_listen(&exchange->connection, true);
        return;
    }
    exchange->state = EXCHANGE_PREPARING;
    allow_more_time(exchange);
    fault = request->fault.status ? request->fault : admit_request(exchange);
    if (!fault.status)
        exchange->handle(exchange);
    else
        exchange_fail(exchange, fault);
}

static void on_readable(struct connection *connection)
{
    struct exchange *exchange = exchange_of(connection);
    ssize_t count;

    /* Listening is left on during an answer, which saves two system calls, unless the client says more meanwhile. */
    if (!is_idle(exchange)) {
        connection_listen(connection, false);
        return;
    }
    count = connection_read(connection, exchange->input, sizeof exchange->input);
    if (count > 0 && exchange->state == EXCHANGE_LINGERING)
        exchange->discarded += (size_t)count;
    if (count == CONNECTION_END || exchange->discarded > MOST_DISCARDED) {
        close_exchange(exchange);
    } else if (exchange->state == EXCHANGE_RECEIVING) {
        exchange->input_start = 0;
        exchange->input_end = (size_t)count;
        take_input(exchange);
    }
}

static void on_drained(struct connection *connection)
{
    exchange_flush(exchange_of(connection));
}

static void on_wake(evutil_socket_t unused, short what, void *argument)
{
    struct exchange *exchange = argument;

    (void)unused, (void)what;
    if (exchange->connection.state == CONNECTION_CLOSED) /* A session has taken it. */
        on_closed(&exchange->connection);
    else if (exchange->state == EXCHANGE_RECEIVING)
        take_input(exchange);
    else if (exchange->producer && exchange->producer->more)
        exchange->producer->more(exchange);
}

void exchange_end_upgraded(struct exchange *exchange)
{

    exchange->exchanges->answers[HTTP_STATUS_SWITCHING_PROTOCOLS / 100 - 1]++;
    exchange->client.address = NULL;
    close_exchange(exchange);
    event_active(exchange->wake, EV_TIMEOUT, 0);
}

/* Closes those that have been idle longest. A limit of 0 is none. */
static bool make_room(struct exchanges *exchanges, int most)
{
    struct exchange *exchange;

    TAILQ_FOREACH (exchange, &exchanges->all, link) {
        if (most == 0 || exchanges->count < most)
            break;
        if (is_idle(exchange))
            close_exchange(exchange);
    }
    return most == 0 || exchanges->count < most;
}

static void open_exchange(struct exchanges *exchanges, const struct client *client, bool from_proxy,
                          request_handler *handle)
{
    static const struct connection_events events = {on_readable, on_readable, on_drained, on_closed};
    struct event_base *base = exchanges->runtime->loop;
    struct exchange *exchange = allocate(sizeof *exchange);

    exchange->client = *client;
    exchange->exchanges = exchanges;
    exchange->handle = handle;
    exchange->socket_peer = client->peer;
    exchange->from_proxy = from_proxy;
    exchange->wake = require(evtimer_new(base, on_wake, exchange));
    exchange->unsent = require(evbuffer_new());
    request_begin(&exchange->request);
    allow_more_time(exchange);
    TAILQ_INSERT_TAIL(&exchanges->all, exchange, link);
    exchanges->count++;
    connection_open(&exchange->connection, base, client, &events);
}

struct fault exchanges_accept(struct exchanges *exchanges, const struct client *accepted, request_handler *handle)
{
    const struct settings *settings = &exchanges->runtime->settings;
    bool from_proxy = range_list_contains(settings->trusted_proxies, &accepted->peer);
    struct client client = *accepted;
    struct fault fault = from_proxy ? (struct fault){0} : admission_connect(exchanges, &client);

    if (client.address && client.tls) /* A handshake costs more than most requests. */
        fault = admission_charge(exchanges, &client);
    if (!fault.status && !make_room(exchanges, settings->web_connections))
        fault = FAULT_BUSY;
    if (fault.status)
        admission_disconnect(&client);
    else
        open_exchange(exchanges, &client, from_proxy, handle);
    return fault;
}

void exchanges_close(struct exchanges *exchanges)
{
    struct exchange *exchange;

    TAILQ_FOREACH (exchange, &exchanges->all, link)
        close_exchange(exchange);
}

void exchanges_tick(struct exchanges *exchanges)
{
    int64_t now = clock_ms();

    for (struct exchange *exchange = TAILQ_FIRST(&exchanges->all); exchange; exchange = TAILQ_NEXT(exchange, link)) {
        if (now < exchange->deadline)
            continue;
        if (exchange->state == EXCHANGE_PREPARING)
            exchange_fail(exchange,
                          (struct fault){HTTP_STATUS_SERVICE_UNAVAILABLE, "The answer took too long to make."});
        else if (exchange->state == EXCHANGE_RECEIVING && exchange->request.size > 0)
            exchange_fail(exchange, (struct fault){HTTP_STATUS_REQUEST_TIMEOUT, "The request took too long to come."});
        else
            close_exchange(exchange);
    }
}

const char *exchange_host(struct exchange *exchange)
{
    const char *hostname = exchange->exchanges->runtime->settings.hostname;
    struct sockaddr_storage local;
    socklen_t size = sizeof local;

    if (hostname[0])
        return hostname;
    if (!exchange->local_host[0] && getsockname(exchange->connection.socket, (struct sockaddr *)&local, &size) == 0)
        getnameinfo((struct sockaddr *)&local, size, exchange->local_host, sizeof exchange->local_host, NULL, 0,
                    NI_NUMERICHOST);
    return exchange->local_host;
}
