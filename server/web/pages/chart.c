#include "server/web/pages/chart.h"

#include "scores/reports/catalog.h"
#include "server/web/pages/html.h"

enum { WIDTH = 1000 };

enum series { SERIES_DEPTH, SERIES_MAX_HIT_POINTS, SERIES_HIT_POINTS };

/* The extreme of the turns up to that sample, so that no near death falls between two. */
static int value_of(const struct outcome *outcome, int index, enum series series)
{
    const struct sample *sample = &outcome->history.samples[index];
    struct extremes extremes = {sample->depth, sample->hit_points};

    if (outcome->recap.is_known)
        extremes = outcome->recap.extremes[index];
    return series == SERIES_DEPTH        ? extremes.deepest
           : series == SERIES_HIT_POINTS ? extremes.lowest_hit_points
                                         : sample->max_hit_points;
}

static int highest(const struct outcome *outcome, enum series series)
{
    int most = 1;

    for (int i = 0; i < outcome->history.count; i++)
        most = MAX(most, value_of(outcome, i, series));
    return most;
}

/* The area between a series and zero. Depth hangs down from the top, and only it and the maximum move in steps. */
static void draw_area(struct evbuffer *out, const struct outcome *outcome, enum series series, int height)
{
    static const char *const classes[] = {"depth", "capacity", "health"};
    int zero = series == SERIES_DEPTH ? 0 : height;

    html(out, "<path class=\"%s\" d=\"M0 %d", classes[series], zero);
    for (int i = 0; i < outcome->history.count; i++) {
        int value = value_of(outcome, i, series), y = series == SERIES_DEPTH ? value : height - value;
        int64_t x = MIN(catalog_sample_turn(outcome, i) * WIDTH / MAX(outcome->turns, 1), WIDTH);

        if (i == 0)
            html(out, "V%d", y);
        html(out, series == SERIES_HIT_POINTS ? "L%jd %d" : "H%jdV%d", x, y);
    }
    html(out, "H%dV%dZ\"/>", WIDTH, zero);
}

static void draw_figure(struct evbuffer *out, const struct outcome *outcome, enum series series, const char *caption)
{
    int height = highest(outcome, series), top = series == SERIES_DEPTH ? 0 : height;

    html(out, "<figure class=\"chart\"><figcaption>%s</figcaption>", caption);
    html(out, "<div aria-hidden=\"true\"><span>%d</span><span>%d</span></div>", top, height - top);
    html(out, "<svg role=\"img\" aria-label=\"%s, at most %d\" viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">",
         caption, height, WIDTH, height);
    draw_area(out, outcome, series, height);
    if (series == SERIES_MAX_HIT_POINTS)
        draw_area(out, outcome, SERIES_HIT_POINTS, height);
    html(out, "</svg></figure>\n");
}

static void write_table(struct evbuffer *out, const struct outcome *outcome)
{
    static const struct heading headings[] = {{"Up to turn", ""}, {"Deepest", ""}, {"Lowest hit points", ""}};

    html_open_table(out, headings, COUNT_OF(headings));
    for (int i = 0; i < outcome->history.count; i++)
        html(out, "<tr><td>%jd</td><td>%d</td><td>%d of %d</td></tr>\n", catalog_sample_turn(outcome, i),
             value_of(outcome, i, SERIES_DEPTH), value_of(outcome, i, SERIES_HIT_POINTS),
             value_of(outcome, i, SERIES_MAX_HIT_POINTS));
    html_close_table(out);
}

void chart_draw(struct evbuffer *out, const struct outcome *outcome)
{
    draw_figure(out, outcome, SERIES_DEPTH, "Depth");
    draw_figure(out, outcome, SERIES_MAX_HIT_POINTS, "Hit points at their lowest, and the maximum");
    html(out, "<p class=\"axis\" aria-hidden=\"true\"><span>turn 0</span><span>turn %jd</span></p>",
         (int64_t)outcome->turns);
    html(out, "<details><summary>As a table</summary>");
    write_table(out, outcome);
    html(out, "</details>");
}
