/* Whatever a subverted game sends, and the server accepts, can be shown to any viewer. */
#include "protocol/cells/encoder.h"
#include "protocol/channel/options.h"
#include "protocol/text.h"
#include "protocol/view/epitaph.h"
#include "protocol/wire.h"
#include "server/lines/line_mode.h"
#include "server/present/compositor.h"
#include "tests/fuzz/fuzz.h"
#include <string.h>

static void require_text(const char *text)
{
    for (; *text; text++)
        REQUIRE(text_is_printable(*text) || *text == '\n');
}

static void show(const struct view *view, uint8_t size)
{
    struct compositor compositor = {.extent = {(int8_t)(6 + size % 19), (int8_t)(16 + size % 65)},
                                    .button_menu = {.always = size & 1, .opened = size & 2}};
    struct line_mode *line_mode = line_mode_new();
    struct screen scratch, shown;
    struct cells_frame frame = {.repaint = true, .events = view->events, .wait = view->wait, .prompt = view->prompt};
    uint8_t bytes[CELLS_FRAME_MAX];
    struct wire out = wire_writer(bytes, sizeof bytes);
    struct transcript said;
    struct arrangement arrangement;

    frame.latest =
        compositor_compose(&compositor, view, size & 4 ? "A notice" : "", &scratch, &frame.rows, &arrangement);
    for (int i = 0; i < arrangement.count; i++)
        require_text(arrangement.entries[i].text);
    for (int y = 0; y < SCREEN_ROWS; y++)
        for (int x = 0; x < SCREEN_COLUMNS; x++)
            REQUIRE(text_is_printable(frame.latest->cells[y][x].glyph));
    cells_encode_frame(&out, &shown, &frame);
    REQUIRE(!out.failed);
    transcript_clear(&said);
    line_mode_tell(line_mode, view, view->events, "", &said);
    require_text(said.text);
    line_mode_free(line_mode);
}

/* Random bytes are seldom a frame, so they are laid over one. */
static void try_frame(const uint8_t *data, size_t size)
{
    uint8_t bytes[2 * sizeof(struct view)];
    struct wire wire = wire_writer(bytes, sizeof bytes);
    struct view view;

    view_clear(&view);
    view.status.depth = 1;
    text_copy(view.message, sizeof view.message, "A message that is long enough to be folded on a small screen");
    entries_add(&view.entries, 'a', "a choice");
    entries_add(&view.entries, ENTRY_PLAIN, "a line");
    view_transfer(&wire, &view);
    for (size_t i = 0; i + 2 < size && i < 3UL * (1 + data[0] % 8); i += 3)
        bytes[(data[i] & 1 ? data[i + 1] % 128UL : (data[i] * 256UL + data[i + 1]) / 2) % wire.used] = data[i + 2];
    wire = wire_reader(bytes, wire.used);
    view_transfer(&wire, &view);
    if (wire_finished(&wire))
        show(&view, data[size - 1]);
    wire = wire_reader(data, size);
    view_transfer(&wire, &view);
    if (wire_finished(&wire))
        show(&view, data[size - 1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct options options = default_options;
    struct outcome outcome = {0};
    struct wire wire = wire_reader(data, size);
    char sentence[EPITAPH_SENTENCE_SIZE];

    if (size == 0)
        return 0;
    try_frame(data, size);
    options_transfer(&wire, &options);
    require_text(options.fruit);
    require_text(options.name);
    wire = wire_reader(data, size);
    outcome_transfer(&wire, &outcome);
    require_text(epitaph_sentence(&outcome.result, sentence));
    FOR_EACH_ENTRY (item, &outcome.pack)
        require_text(item->text);
    return 0;
}
