#include "server/web/downloads/recording.h"

#include "protocol/terminal/painter.h"
#include "protocol/wire.h"
#include "server/base/memory.h"
#include "server/games/replay_player.h"
#include "server/web/render_job.h"
#include "server/web/web.h"
#include <endian.h>
#include <event2/buffer.h>
#include <jansson.h>
#include <stdlib.h>

/* A missile's frames have no recorded timing, so each is given a fixed delay. */
enum { BATCH_SIZE = 16 * 1024, FLIGHT_FRAME_MS = 20 };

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
    uint64_t added_ms;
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

static void paint(struct recording_download *download, bool is_last)
{
    const struct replay_player *replay = download->replay;
    uint8_t bytes[PAINT_MAX_SIZE];
    struct wire frame = wire_writer(bytes, sizeof bytes);

    painter_paint(&download->painter, &replay->view.screen, replay->view.screen.changed_rows, &frame);
    if (is_last)
        painter_finish(&download->painter, &frame);
    download->flight_bytes += frame.used;
    if (frame.used > 0)
        download->format->add_frame(download->batch, replay->elapsed_ms + download->added_ms, &frame);
}

static void on_frame(struct replay_player *replay, bool settled)
{
    struct recording_download *download = replay->owner;
    struct exchange *exchange = download->exchange;
    bool is_last = (settled && replay->position == replay->length) || exchange->request.head_only;
    size_t size;

    if (download->flight_bytes > MOST_FLIGHT_BYTES) {
        exchange_fail(exchange, (struct fault){HTTP_STATUS_SERVICE_UNAVAILABLE, "The replay stopped short."});
        return;
    }
    if (exchange->state == EXCHANGE_PREPARING)
        begin_answer(download);
    paint(download, is_last);
    if (settled)
        download->flight_bytes = 0;
    download->added_ms += settled ? 0 : FLIGHT_FRAME_MS;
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
    static const struct replay_player_events events = {on_frame, on_failed};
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
