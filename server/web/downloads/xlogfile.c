#include "server/web/downloads/xlogfile.h"

#include "protocol/text.h"
#include "scores/reports/xlog.h"
#include "server/base/memory.h"
#include "server/database/storage.h"
#include "server/web/http/range.h"
#include "server/web/render_job.h"
#include "server/web/web.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct download {
    struct job job;
    struct exchange *exchange; /* NULL once it is abandoned. */
    bool reading;
    int64_t resumes_at, file_size;
    char tag[24];
    bool is_misled;
    struct byte_range rest;
    size_t size;
    char bytes[32 * 1024];
};

static struct download *download_of(struct job *job)
{
    return CONTAINER_OF(job, struct download, job);
}

static void start_read(struct download *download, void (*run)(struct job *, struct database *),
                       void (*done)(struct job *))
{
    download->reading = true;
    download->job = (struct job){.run = run, .done = done};
    db_reader_submit(web_of(download->exchange)->storage->bulk_reader, &download->job);
}

/* False if the download is over, and freed. */
static bool finish_read(struct download *download)
{
    download->reading = false;
    if (download->exchange && download->job.succeeded)
        return true;
    if (download->exchange)
        exchange_fail(download->exchange, FAULT_UNREADABLE);
    else
        free(download);
    return false;
}

static void read_piece(struct job *job, struct database *database)
{
    struct download *download = download_of(job);
    int64_t wanted = MIN(download->rest.end - download->rest.start, (int64_t)sizeof download->bytes);

    download->size = xlog_read(database, download->rest.start, download->bytes, (size_t)wanted);
    if (download->size == 0)
        database_fail(database, "the xlogfile has a gap");
}

static void on_piece(struct job *job)
{
    struct download *download = download_of(job);

    if (!finish_read(download))
        return;
    download->rest.start += (int64_t)download->size;
    exchange_write(download->exchange, download->bytes, download->size);
    exchange_flush(download->exchange);
}

static void send_more(struct exchange *exchange)
{
    struct download *download = exchange->producer_data;

    if (download->reading)
        return;
    if (download->rest.start < download->rest.end && !exchange->request.head_only) {
        start_read(download, read_piece, on_piece);
    } else {
        free(download);
        exchange_finish(exchange);
    }
}

static void cancel(struct exchange *exchange)
{
    struct download *download = exchange->producer_data;

    download->exchange = NULL;
    if (!download->reading)
        free(download);
}

/* A site that goes on from the middle of a line, in a part that has been replaced, has read an earlier edition. */
static void measure(struct job *job, struct database *database)
{
    struct download *download = download_of(job);
    struct xlog_edition edition = xlog_edition(database);
    int64_t offset = download->resumes_at;

    download->file_size = xlog_size(database);
    snprintf(download->tag, sizeof download->tag, "\"%016" PRIx64 "\"", edition.tag);
    download->is_misled =
        offset > edition.common_size && offset < download->file_size && !xlog_is_line_start(database, offset);
}

static void on_measured(struct job *job)
{
    struct download *download = download_of(job);
    char headers[192] = "Accept-Ranges: bytes\r\n";
    struct response head = {.status = HTTP_STATUS_OK, .type = TYPE_PLAIN, .headers = headers};
    struct byte_range *span = &download->rest;

    if (!finish_read(download))
        return;
    text_append(headers, sizeof headers, "ETag: %s\r\n", download->tag);
    if (download->is_misled)
        *span = (struct byte_range){0, download->file_size};
    else
        head.status = range_select(&download->exchange->request, download->file_size, download->tag, span);
    if (head.status == HTTP_STATUS_PARTIAL_CONTENT)
        text_append(headers, sizeof headers, "Content-Range: bytes %jd-%jd/%jd\r\n", span->start, span->end - 1,
                    download->file_size);
    else if (head.status == HTTP_STATUS_RANGE_NOT_SATISFIABLE)
        text_append(headers, sizeof headers, "Content-Range: bytes */%jd\r\n", download->file_size);
    exchange_begin(download->exchange, &head, span->end - span->start);
    exchange_flush(download->exchange);
}

void xlogfile_serve(struct exchange *exchange, const struct query *query)
{
    static const struct producer producer = {send_more, cancel, .cost = 5};
    struct download *download = allocate(sizeof *download);

    (void)query;
    download->exchange = exchange;
    download->resumes_at = range_blind_resume(&exchange->request);
    exchange->producer = &producer;
    exchange->producer_data = download;
    start_read(download, measure, on_measured);
}
