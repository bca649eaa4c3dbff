#include "server/web/monitoring.h"

#include "server/games/games.h"
#include "server/games/process.h"
#include "server/pages/lobby.h"
#include "server/web/web.h"
#include <event2/buffer.h>
#include <string.h>

void monitoring_serve_health(struct exchange *exchange, const struct query *query)
{
    const struct web *web = web_of(exchange);
    struct fault health = {HTTP_STATUS_OK, "ok"};

    (void)query;
    if (db_writer_is_failing(web->storage->writer))
        health = (struct fault){HTTP_STATUS_SERVICE_UNAVAILABLE, "cannot write to the disk: play is paused"};
    else if (processes_fault(web->games->processes))
        health = (struct fault){HTTP_STATUS_SERVICE_UNAVAILABLE, "cannot start a game: see the server's log"};
    exchange_answer_and_free(exchange, response_plain(health));
}

/* By Prometheus's convention, the name says whether it is a counter. */
static void announce(struct evbuffer *out, const char *name, const char *help)
{
    evbuffer_add_printf(out, "# HELP rogued_%s %s\n# TYPE rogued_%s %s\n", name, help, name,
                        strstr(name, "_total") ? "counter" : "gauge");
}

static void write_metrics(const struct web *web, struct evbuffer *out)
{
    const struct counters *counters = &web->runtime->counters;

    const struct {
        const char *name, *help;
        int64_t value;
    } metrics[] = {
        {"start_time_seconds", "When the server started, in Unix time.", counters->started_at},
        {"sessions", "Players and watchers who are connected.", web->lobby->sessions->count},
        {"games_awake", "Games that have a process.", web->games->awake},
        {"watchers", "Sessions that are watching a live game.", games_count_watchers(web->games)},
        {"replays", "Replays being shown or downloaded.", web->games->replays},
        {"storage_failing", "1 while the disk cannot be written, and play is paused.",
         db_writer_is_failing(web->storage->writer)},
        {"connections_total", "Connections accepted, by any route.", counters->connections},
        {"refusals_total", "Connections and requests turned away by a ban or a limit.", counters->refusals},
        {"keys_total", "Keys taken from players.", counters->keys},
        {"games_opened_total", "Games started or resumed.", counters->games_opened},
        {"games_finished_total", "Games played to their end.", counters->games_finished},
        {"processes_lost_total", "Game processes that crashed or were killed.", counters->processes_lost},
        {"commits_total", "Transactions written to the database.", counters->commits},
        {"http_connections", "HTTP connections that are open.", web->exchanges.count},
        {"http_lookups", "Pages that are waiting for the database.", db_reader_load(web->storage->bulk_reader)},
        {"http_cache_hits_total", "Pages answered from the cache.", web->cache.hits},
        {"http_cache_misses_total", "Pages made afresh.", web->cache.misses},
    };

    for (int i = 0; i < COUNT_OF(metrics); i++) {
        announce(out, metrics[i].name, metrics[i].help);
        evbuffer_add_printf(out, "rogued_%s %jd\n", metrics[i].name, metrics[i].value);
    }
    announce(out, "http_responses_total", "HTTP responses, by class of status.");
    for (int i = 0; i < COUNT_OF(web->exchanges.answers); i++)
        evbuffer_add_printf(out, "rogued_http_responses_total{class=\"%dxx\"} %jd\n", i + 1, web->exchanges.answers[i]);
}

void monitoring_serve(struct exchange *exchange)
{
    if (strcmp(exchange->request.path, "/metrics") == 0) {
        struct response response = response_new(HTTP_STATUS_OK, "text/plain; version=0.0.4; charset=utf-8");

        write_metrics(web_of(exchange), response.body);
        exchange_answer_and_free(exchange, response);
    } else if (strcmp(exchange->request.path, "/healthz") == 0) {
        monitoring_serve_health(exchange, NULL);
    } else {
        exchange_answer_and_free(exchange, response_plain(FAULT_NOT_FOUND));
    }
}
