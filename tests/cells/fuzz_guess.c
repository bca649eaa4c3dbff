/* Any records and keys into the rogue command's guessing, which must draw only glyphs, and only on the screen. */
#include "clients/terminal/guess.h"
#include "protocol/common.h"
#include "tests/fuzz/fuzz.h"
#include <string.h>

static void check_drawing(const struct guess *guess)
{
    struct screen screen;

    screen_clear(&screen);
    guess_draw(guess, &screen);
    REQUIRE(guess->cell_count <= CELLS_MOST_GUESSES && screen_contains(screen.cursor));
    for (int i = 0; i < guess->cell_count; i++)
        REQUIRE(CELLS_IS_GLYPH(guess->cells[i].cell.glyph) && guess->cells[i].cell.style < CELLS_STYLE_COUNT);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct guess guess = {0};
    struct cells_decoder decoder = {0};

    for (size_t at = 0; at + 2 <= size; at += 2) {
        uint8_t choice = data[at], value = data[at + 1];

        if (choice % 4 == 0) {
            decoder.kind = choice / 4 % CELLS_RECORD_COUNT;
            decoder.text_length = (uint8_t)MIN(value, size - at - 2);
            memcpy(decoder.text, data + at + 2, decoder.text_length);
            guess_take_record(&guess, &decoder);
        } else if (choice % 4 == 1) {
            guess_take_frame(&guess, (struct point){choice % SCREEN_ROWS, value % SCREEN_COLUMNS});
            check_drawing(&guess);
        } else {
            guess_take_key(&guess, value);
        }
    }
    return 0;
}
