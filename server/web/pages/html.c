#include "server/web/pages/html.h"

#include "server/base/memory.h"
#include <event2/buffer.h>
#include <event2/http.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void add_escaped(struct evbuffer *out, const char *text)
{
    char *escaped = require(evhttp_htmlescape(text));

    evbuffer_add(out, escaped, strlen(escaped));
    free(escaped);
}

/* Returns what follows the conversion. */
static const char *convert(struct evbuffer *out, const char *conversion, va_list *arguments)
{
    if (*conversion == 's')
        add_escaped(out, va_arg(*arguments, const char *));
    else if (*conversion == 'd')
        evbuffer_add_printf(out, "%d", va_arg(*arguments, int));
    else if (*conversion == '%')
        evbuffer_add(out, "%", 1);
    else if (*conversion == 'j')
        evbuffer_add_printf(out, "%jd", va_arg(*arguments, intmax_t));
    else
        abort();
    return conversion + (*conversion == 'j' ? 2 : 1);
}

void html(struct evbuffer *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    while (*format) {
        size_t length = strcspn(format, "%");

        evbuffer_add(out, format, length);
        format = format[length] ? convert(out, format + length + 1, &arguments) : format + length;
    }
    va_end(arguments);
}

const char *html_timestamp(int64_t when, char text[static TIMESTAMP_SIZE])
{
    struct tm date = {0};

    gmtime_r(&(time_t){when}, &date);
    strftime(text, TIMESTAMP_SIZE, "%Y-%m-%dT%H:%M:%SZ", &date);
    return text;
}

void html_time(struct evbuffer *out, int64_t when, bool precise)
{
    char shown[40];
    struct tm date = {0};

    gmtime_r(&(time_t){when}, &date);
    strftime(shown, sizeof shown, precise ? "%e %b %Y, %H:%M UTC" : "%e %b %Y", &date);
    html(out, "<time datetime=\"%s\">%s</time>", HTML_TIMESTAMP(when), shown + (shown[0] == ' '));
}

void html_cells(struct evbuffer *out, const struct cell *cells, int count)
{
    while (count > 0 && cell_equal(cells[count - 1], BLANK_CELL))
        count--;
    for (int start = 0, end; start < count; start = end) {
        int style = cells[start].style;
        char run[SCREEN_COLUMNS + 1] = "";

        for (end = start; end < MIN(count, start + SCREEN_COLUMNS) && cells[end].style == style; end++)
            run[end - start] = cells[end].glyph;
        if (style == ROLE_TEXT)
            html(out, "%s", run);
        else
            html(out, "<b class=\"r%d%s\">%s</b>", style & STYLE_ROLE, style & STYLE_STANDOUT ? " standout" : "", run);
    }
    html(out, "\n");
}

void html_open_table(struct evbuffer *out, const struct heading *headings, int count)
{
    html(out, "<table><thead><tr>");
    for (const struct heading *heading = headings; heading < headings + count; heading++)
        if (heading->label)
            html(out, "<th scope=\"col\" class=\"%s\">%s</th>", heading->class, heading->label);
        else
            html(out, "<td></td>");
    html(out, "</tr></thead><tbody>\n");
}

void html_close_table(struct evbuffer *out)
{
    html(out, "</tbody></table>\n");
}
