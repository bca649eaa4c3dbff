#include "clients/terminal/scores.h"

#include "clients/terminal/connect.h"
#include "clients/terminal/destination.h"
#include "clients/terminal/link.h"
#include "clients/terminal/report_error.h"
#include "protocol/key.h"
#include "protocol/view/view.h"
#include <stdio.h>

enum { HEADING_LINES = 2, MOST_PAGES = 100 };

struct reader {
    struct link link;
    bool has_data;
    unsigned sent, answered, pages;
    struct entries lines;
};

static void on_record(struct link *link)
{
    struct reader *reader = CONTAINER_OF(link, struct reader, link);
    const struct cells_decoder *decoder = &link->decoder;
    char line[ENTRY_TEXT_SIZE];

    if (decoder->kind == CELLS_RECORD_ACCEPTED) {
        reader->has_data = decoder->text[0] & CELLS_HELLO_DATA;
    } else if (decoder->kind == CELLS_RECORD_FRAME) {
        reader->answered = CELLS_ANSWERED(decoder->text);
    } else if (decoder->kind == CELLS_RECORD_ENTRIES) {
        reader->lines.used = 0;
    } else if (decoder->kind == CELLS_RECORD_ENTRY && decoder->text_length > 0) {
        text_sanitize(line, sizeof line, decoder->text + 1, decoder->text_length - 1U);
        entries_add(&reader->lines, (uint8_t)decoder->text[0], line);
    }
}

static void press(struct reader *reader, uint8_t key)
{
    link_send(&reader->link, (const uint8_t[]){CELLS_MEANT, key}, 2);
    reader->sent++;
}

static void print_page(struct reader *reader)
{
    int count = 0;

    FOR_EACH_ENTRY (line, &reader->lines) {
        if (!entry_is_choice(line) && (reader->pages == 0 || count >= HEADING_LINES))
            puts(line->text);
        count++;
    }
    reader->pages++;
}

static void on_frame(struct link *link)
{
    struct reader *reader = CONTAINER_OF(link, struct reader, link);

    if (reader->answered != reader->sent)
        return;
    if (reader->has_data && reader->sent == 0) {
        press(reader, 's');
    } else if (reader->has_data && link->decoder.wait == WAIT_PAGE && reader->pages < MOST_PAGES) {
        print_page(reader);
        press(reader, KEY_ENTER);
    } else {
        link_close(link);
    }
}

bool scores_print(struct event_base *base, struct destination *server)
{
    struct reader reader = {.link = {.on_frame = on_frame, .on_record = on_record}};
    struct connect_result attempt = connect_to_server(base, server);

    if (attempt.untrusted)
        return false;
    if (!attempt.stream)
        return report_error("%s", attempt.fault);
    link_open(&reader.link, attempt.stream, (struct link_hello){server, "", "", CELLS_HELLO_DATA});
    link_run(&reader.link);
    if (!link_explain_end(&reader.link))
        return false;
    if (!reader.has_data)
        return report_error("this server is too old to send its scores. Press s in its lobby to see them.");
    if (reader.pages == 0)
        return report_error("the server did not show its scores");
    return true;
}
