#include "server/web/downloads/recording.h"

#include "protocol/terminal/painter.h"
#include "protocol/view/epitaph.h"
#include "protocol/wire.h"
#include "server/base/memory.h"
#include "server/games/replay_player.h"
#include "server/present/list_layout.h"
#include "server/web/render_job.h"
#include "server/web/web.h"
#include <endian.h>
#include <event2/buffer.h>
#include <jansson.h>
#include <stdlib.h>

/* A missile's frames have no recorded timing, so each is given a fixed delay. */
enum { BATCH_SIZE = 16 * 1024, FLIGHT_FRAME_MS = 20 };

/* No screen stays longer than this. The last blow and the tombstone each stay just so long. */
enum { LONGEST_IDLE_MS = 2000 };

/* A flight does not wait for the client, so it is held in memory. An honest one takes a few kilobytes. */
enum { MOST_FLIGHT_BYTES = 1024 * 1024 };

struct format {
    const char *extension, *type, *opening;
    void (*add_frame)(struct evbuffer *out, uint64_t at_ms, const struct wire *frame);
};

struct recording_download {
    const struct format *format;
    struct exchange *exchange;
    struct replay_player *replay;
    struct painter painter;
    struct evbuffer *batch;
    uint64_t written_ms; /* The time of the last frame in the file. */
    uint64_t idle_ms;    /* Since that frame, as the game was played. */
    uint64_t played_ms;  /* The replay's, when it was last added to that. */
    size_t flight_bytes; /* Painted since the game last waited for a key. */
};

static void add_ttyrec_frame(struct evbuffer *out, uint64_t at_ms, const struct wire *frame)
{
    uint32_t head[] = {htole32(at_ms / 1000), htole32(at_ms % 1000 * 1000), htole32(frame->used)};

    evbuffer_add(out, head, sizeof head);
    evbuffer_add(out, frame->out, frame->used);
}

static void add_asciicast_frame(struct evbuffer *out, uint64_t at_ms, const struct wire *frame)
{
    json_t *string = json_stringn((const char *)frame->out, frame->used);
    char *quoted = require(json_dumps(string, JSON_ENCODE_ANY));

    evbuffer_add_printf(out, "[%ju.%03ju, \"o\", %s]\n", at_ms / 1000, at_ms % 1000, quoted);
    free(quoted);
    json_decref(string);
}

static void release(struct exchange *exchange)
{
    struct recording_download *download = exchange->producer_data;

    replay_player_close(download->replay);
    evbuffer_free(download->batch);
    free(download);
}

static void play_on(struct exchange *exchange)
{
    replay_player_step(((struct recording_download *)exchange->producer_data)->replay);
}

static void begin_answer(struct recording_download *download)
{
    char headers[128];

    snprintf(headers, sizeof headers, "Content-Disposition: attachment; filename=\"rogue-%jd.%s\"\r\n",
             download->replay->game, download->format->extension);
    exchange_begin(download->exchange, &(struct response){HTTP_STATUS_OK, download->format->type, .headers = headers},
                   LENGTH_UNKNOWN);
    evbuffer_add_printf(download->batch, "%s", download->format->opening);
}

static void write_frame(struct recording_download *download, const struct wire *frame)
{
    download->written_ms += MIN(download->idle_ms, LONGEST_IDLE_MS);
    download->idle_ms = 0;
    download->format->add_frame(download->batch, download->written_ms, frame);
}

static void paint(struct recording_download *download, const struct screen *screen, uint32_t rows)
{
    uint8_t bytes[PAINT_MAX_SIZE];
    struct wire frame = wire_writer(bytes, sizeof bytes);

    painter_paint(&download->painter, screen, rows, &frame);
    download->flight_bytes += frame.used;
    if (frame.used > 0)
        write_frame(download, &frame);
}

static void paint_epitaph(struct recording_download *download)
{
    const struct score *score = &download->replay->score;
    struct arrangement arrangement = {0};
    struct screen screen;
    struct view view;

    view_clear(&view);
    view.layout = LAYOUT_MENU;
    epitaph_draw(&view.entries, SCORE_NAME(score), &score->result, score->ended);
    list_layout_draw(&(struct list_layout){&view, "", {SCREEN_ROWS, SCREEN_COLUMNS}, 0, -1}, &screen, &arrangement);
    download->idle_ms = LONGEST_IDLE_MS;
    paint(download, &screen, SCREEN_ALL_ROWS);
}

/* A player stops at its last frame, so one more keeps the epitaph in view. It leaves the pen plain for the shell. */
static void hold_last_screen(struct recording_download *download)
{
    uint8_t plain[] = "\033[m";

    download->idle_ms = LONGEST_IDLE_MS;
    write_frame(download, &(struct wire){.out = plain, .used = sizeof plain - 1});
}

static void on_frame(struct replay_player *replay, bool settled)
{
    struct recording_download *download = replay->owner;
    struct exchange *exchange = download->exchange;
    bool is_last = replay_player_is_at_end(replay) || exchange->request.head_only;
    size_t size;

    if (download->flight_bytes > MOST_FLIGHT_BYTES) {
        exchange_fail(exchange, (struct fault){HTTP_STATUS_SERVICE_UNAVAILABLE, "The replay stopped short."});
        return;
    }
    if (exchange->state == EXCHANGE_PREPARING)
        begin_answer(download);
    download->idle_ms += replay->played_ms - download->played_ms;
    download->played_ms = replay->played_ms;
    paint(download, &replay->view.screen, replay->view.screen.changed_rows);
    if (is_last) {
        paint_epitaph(download);
        hold_last_screen(download);
    }
    if (settled)
        download->flight_bytes = 0;
    else
        download->idle_ms += FLIGHT_FRAME_MS;
    size = evbuffer_get_length(download->batch);
    if (size >= BATCH_SIZE || is_last) {
        exchange_write(exchange, evbuffer_pullup(download->batch, -1), size);
        evbuffer_drain(download->batch, size);
    }
    if (is_last) {
        release(exchange);
        exchange_finish(exchange);
    } else if (settled) {
        exchange_flush(exchange);
    }
}

static void on_failed(struct replay_player *replay, const char *text)
{
    exchange_fail(((struct recording_download *)replay->owner)->exchange,
                  (struct fault){replay->missing ? HTTP_STATUS_NOT_FOUND : HTTP_STATUS_SERVICE_UNAVAILABLE, text});
}

static void serve(struct exchange *exchange, int64_t game, const struct format *format)
{
    static const struct replay_player_events events = {.frame = on_frame, .failed = on_failed};
    static const struct producer producer = {play_on, release, .cost = 1};
    struct recording_download *download = allocate(sizeof *download);

    download->replay = replay_player_open(web_of(exchange)->games, exchange->client.address, game, &events, download);
    if (!download->replay) {
        free(download);
        exchange_fail(exchange, (struct fault){HTTP_STATUS_TOO_MANY_REQUESTS,
                                               "Too many replays are being made. Please try again soon."});
        return;
    }
    download->format = format;
    download->exchange = exchange;
    download->batch = require(evbuffer_new());
    painter_reset(&download->painter,
                  (struct paint_setup){&terminal_ansi, SCREEN_COLUMNS, SCREEN_ROWS, false, WALLS_ASCII});
    exchange->producer = &producer;
    exchange->producer_data = download;
}

void recording_serve_ttyrec(struct exchange *exchange, const struct query *query)
{
    static const struct format ttyrec = {"ttyrec", TYPE_BINARY, "", add_ttyrec_frame};

    serve(exchange, query->number, &ttyrec);
}

void recording_serve_asciicast(struct exchange *exchange, const struct query *query)
{
    static const struct format asciicast = {"cast", "application/x-asciicast",
                                            "{\"version\": 2, \"width\": 80, \"height\": 24}\n", add_asciicast_frame};

    serve(exchange, query->number, &asciicast);
}
