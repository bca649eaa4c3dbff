#include "clients/terminal/link.h"

#include "clients/terminal/destination.h"
#include "clients/terminal/report_error.h"
#include "protocol/cells/hello.h"
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <stdio.h>

enum { SILENCE_SECONDS = 15, MOST_UNSENT = 64 * 1024 };

static void finish(struct link *link, enum link_end end)
{
    if (link->end == LINK_OPEN)
        link->end = end;
    event_base_loopbreak(bufferevent_get_base(link->stream));
}

static void take_frame(struct link *link)
{
    struct cells_decoder *decoder = &link->decoder;

    for (int y = 0; y < CELLS_ROWS; y++) {
        for (int x = 0; decoder->changed[y] && x < CELLS_COLUMNS; x++)
            screen_put(&link->screen, (struct point){y, x},
                       (struct cell){decoder->glyphs[y][x], decoder->styles[y][x]});
        decoder->changed[y] = false;
    }
    link->screen.cursor = (struct point){decoder->row, decoder->column};
    link->on_frame(link);
}

static void decode(struct link *link, const uint8_t *bytes, size_t size)
{
    cells_decoder_feed(&link->decoder, bytes, (unsigned)size);
    while (link->end == LINK_OPEN) {
        enum cells_event event = cells_decoder_next(&link->decoder);

        if (event == CELLS_EVENT_NONE)
            break;
        if (event == CELLS_EVENT_FRAME)
            take_frame(link);
        else if (event == CELLS_EVENT_PLAY_KEY && link->on_play_key)
            link->on_play_key(link, link->decoder.text);
        else if (event == CELLS_EVENT_RECORD)
            link->on_record(link);
        else if (event == CELLS_EVENT_GOODBYE)
            finish(link, LINK_GOODBYE);
        else if (event == CELLS_EVENT_WRONG_VERSION)
            finish(link, LINK_WRONG_VERSION);
        else if (event == CELLS_EVENT_MALFORMED)
            finish(link, LINK_MALFORMED);
    }
}

static void on_readable(struct bufferevent *stream, void *argument)
{
    struct link *link = argument;
    uint8_t bytes[4096];

    link->pinged = false;
    while (evbuffer_get_length(bufferevent_get_input(stream)) > 0) {
        size_t size = bufferevent_read(stream, bytes, sizeof bytes);

        decode(link, bytes, size);
    }
}

static void on_stream_event(struct bufferevent *stream, short what, void *argument)
{
    struct link *link = argument;

    if ((what & BEV_EVENT_WRITING) && !(what & BEV_EVENT_READING))
        return; /* After a failed write, a goodbye may still be there to read. The read will fail next. */
    if ((what & BEV_EVENT_TIMEOUT) && !link->pinged) {
        link->pinged = true;
        link_send(link, &(uint8_t){CELLS_PING}, 1);
        bufferevent_enable(stream, EV_READ);
    } else {
        finish(link, LINK_LOST);
    }
}

void link_open(struct link *link, struct bufferevent *stream, struct link_hello hello)
{
    uint8_t bytes[CELLS_HELLO_MAX];

    *link = (struct link){
        .on_frame = link->on_frame, .on_play_key = link->on_play_key, .on_record = link->on_record, .stream = stream};
    cells_decoder_start(&link->decoder);
    link->decoder.takes_records = hello.flags & CELLS_HELLO_EXTENSIONS;
    bufferevent_setcb(stream, on_readable, NULL, on_stream_event, link);
    bufferevent_set_timeouts(stream, &(struct timeval){.tv_sec = SILENCE_SECONDS}, NULL);
    bufferevent_enable(stream, EV_READ);
    if (hello.server->client[0])
        evbuffer_add_printf(bufferevent_get_output(stream), "FROM %s%s%s\n", hello.server->client,
                            hello.server->ssh_key[0] ? " " : "", hello.server->ssh_key);
    link_send(link, bytes, cells_build_hello(bytes, sizeof bytes, hello.play_key, hello.options, hello.flags));
}

bool link_send(struct link *link, const uint8_t *bytes, size_t size)
{
    if (evbuffer_get_length(bufferevent_get_output(link->stream)) >= MOST_UNSENT)
        return false;
    return bufferevent_write(link->stream, bytes, size) == 0;
}

void link_run(struct link *link)
{
    struct event_base *base = bufferevent_get_base(link->stream);

    if (event_base_dispatch(base) != 0)
        finish(link, LINK_LOST);
    bufferevent_free(link->stream);
    link->stream = NULL;
}

void link_close(struct link *link)
{
    finish(link, LINK_CLOSED);
}

bool link_explain_end(const struct link *link)
{
    const struct cells_decoder *decoder = &link->decoder;

    switch (link->end) {
    case LINK_GOODBYE:
        if (decoder->reason >= CELLS_GOODBYE_KICKED)
            return report_error("%s", decoder->text[0] ? decoder->text : "the server has closed the connection");
        puts(decoder->text);
        return true;
    case LINK_LOST:
        return report_error("the connection was lost");
    case LINK_WRONG_VERSION:
        return report_error("the server speaks another version of the protocol, so one of you needs an upgrade");
    case LINK_MALFORMED:
        return report_error("the server does not speak the cells protocol. Is that its --cells-tls port?");
    default:
        return true;
    }
}
