#include "protocol/cells/decoder.h"

#include <string.h>

/* What the next byte is. `register` matters in this file: cc65 keeps such a pointer in the zero page. */
enum state {
    IN_MAGIC,
    IN_VERSION,
    IN_OP,
    IN_COLUMN,
    IN_REPEAT_COUNT,
    IN_REPEAT_GLYPH,
    IN_SOUNDS,
    IN_REASON,
    IN_KIND,
    IN_TEXT_LENGTH,
    IN_TEXT,
    STOPPED_BY_VERSION,
    STOPPED_BY_FAULT
};

static void clear(register struct cells_decoder *decoder)
{
    memset(decoder->glyphs, ' ', sizeof decoder->glyphs);
    memset(decoder->styles, CELLS_ROLE_TEXT, sizeof decoder->styles);
    memset(decoder->changed, 1, sizeof decoder->changed);
    decoder->row = decoder->column = 0;
}

void cells_decoder_start(struct cells_decoder *decoder)
{
    memset(decoder, 0, sizeof *decoder);
    clear(decoder);
}

void cells_decoder_feed(struct cells_decoder *decoder, const unsigned char *bytes, unsigned length)
{
    decoder->input = bytes;
    decoder->input_end = bytes + length;
}

static void require(struct cells_decoder *decoder, int condition)
{
    if (!condition)
        decoder->state = STOPPED_BY_FAULT;
}

static void fill(register struct cells_decoder *decoder, unsigned char glyph, unsigned char style, unsigned char count)
{
    memset(&decoder->glyphs[decoder->row][decoder->column], glyph, count);
    memset(&decoder->styles[decoder->row][decoder->column], style, count);
    decoder->changed[decoder->row] = 1;
}

/* Glyphs and styles make up nearly all of a stream, so a stretch of them is taken in one tight loop. */
static void take_cells(struct cells_decoder *decoder)
{
    register const unsigned char *input = decoder->input;
    register unsigned char *glyphs = &decoder->glyphs[decoder->row][decoder->column];
    register unsigned char *styles = &decoder->styles[decoder->row][decoder->column];
    const unsigned char *end = decoder->input_end;
    unsigned char column = decoder->column, style = decoder->style, cell_style, byte;

    for (; input != end; ++input) {
        byte = *input;
        cell_style = style;
        if (byte >= CELLS_OP_END) {
            if (byte < CELLS_OP_MAP)
                break;
            byte -= CELLS_OP_MAP;
            cell_style = CELLS_MAP_STYLES[byte];
            byte = CELLS_MAP_GLYPHS[byte];
        } else if (byte >= CELLS_OP_STYLE) {
            style = byte & (CELLS_STYLE_COUNT - 1);
            continue;
        } else if (byte < CELLS_OP_FIRST_GLYPH) {
            break;
        }
        if (byte > CELLS_OP_LAST_GLYPH || column >= CELLS_COLUMNS) {
            decoder->state = STOPPED_BY_FAULT;
            break;
        }
        *glyphs = byte;
        *styles = cell_style;
        ++glyphs;
        ++styles;
        ++column;
    }
    decoder->changed[decoder->row] = 1;
    decoder->column = column;
    decoder->style = style;
    decoder->input = input;
}

static void nudge(register struct cells_decoder *decoder, unsigned char code)
{
    decoder->row += (code >> 3) - CELLS_NUDGE_UP;
    decoder->column += (code & 7) - CELLS_NUDGE_LEFT;
    require(decoder, (code >> 3) <= CELLS_NUDGE_UP + CELLS_NUDGE_DOWN && decoder->row < CELLS_ROWS &&
                         decoder->column < CELLS_COLUMNS);
}

static enum cells_event end_frame(register struct cells_decoder *decoder, unsigned char code)
{
    decoder->wait = code >> 3;
    decoder->prompt = code & 7;
    decoder->sounds = decoder->next_sounds;
    decoder->next_sounds = 0;
    decoder->style = CELLS_ROLE_TEXT;
    require(decoder, decoder->wait < CELLS_WAIT_COUNT && decoder->prompt < CELLS_PROMPT_COUNT &&
                         decoder->column < CELLS_COLUMNS);
    return CELLS_EVENT_FRAME;
}

static enum cells_event take_op(register struct cells_decoder *decoder, unsigned char op)
{
    switch (op) {
    case CELLS_OP_CLEAR:
        clear(decoder);
        break;
    case CELLS_OP_ERASE:
        fill(decoder, ' ', CELLS_ROLE_TEXT, CELLS_COLUMNS - decoder->column);
        break;
    case CELLS_OP_REPEAT:
        decoder->state = IN_REPEAT_COUNT;
        break;
    case CELLS_OP_SOUNDS:
        decoder->state = IN_SOUNDS;
        break;
    case CELLS_OP_PONG:
        return CELLS_EVENT_PONG;
    case CELLS_OP_PLAY_KEY:
        decoder->text_event = CELLS_EVENT_PLAY_KEY;
        decoder->state = IN_TEXT_LENGTH;
        break;
    case CELLS_OP_GOODBYE:
        decoder->text_event = CELLS_EVENT_GOODBYE;
        decoder->state = IN_REASON;
        break;
    case CELLS_OP_RECORD:
        decoder->text_event = CELLS_EVENT_RECORD;
        decoder->state = decoder->takes_records ? IN_KIND : STOPPED_BY_FAULT;
        break;
    default:
        if (op < CELLS_OP_MOVE + CELLS_ROWS) {
            decoder->row = op - CELLS_OP_MOVE;
            decoder->state = IN_COLUMN;
        } else if (op >= CELLS_OP_NUDGE) {
            nudge(decoder, op - CELLS_OP_NUDGE);
        } else if (op >= CELLS_OP_END) {
            return end_frame(decoder, op - CELLS_OP_END);
        } else {
            decoder->state = STOPPED_BY_FAULT;
        }
    }
    return CELLS_EVENT_NONE;
}

static enum cells_event take_text(register struct cells_decoder *decoder, unsigned char byte)
{
    unsigned char is_record = decoder->text_event == CELLS_EVENT_RECORD;

    if (decoder->state == IN_TEXT_LENGTH) {
        decoder->state = IN_TEXT;
        decoder->text_length = byte;
        decoder->count = 0;
        require(decoder, is_record || byte <= (decoder->text_event == CELLS_EVENT_PLAY_KEY ? CELLS_PLAY_KEY_MAX
                                                                                           : CELLS_TEXT_MAX));
    } else {
        decoder->text[decoder->count++] = byte;
        require(decoder, is_record || CELLS_IS_GLYPH(byte));
    }
    if (decoder->state != IN_TEXT || decoder->count < decoder->text_length)
        return CELLS_EVENT_NONE;
    decoder->text[decoder->count] = '\0';
    decoder->state = IN_OP;
    return (enum cells_event)decoder->text_event;
}

/* All that has come of a record, in one copy, but for the last byte, which take_text() gets. */
static void take_record_bytes(register struct cells_decoder *decoder)
{
    unsigned char length = decoder->text_length - decoder->count - 1;
    unsigned at_hand = (unsigned)(decoder->input_end - decoder->input) - 1;

    if (length > at_hand)
        length = (unsigned char)at_hand;
    memcpy(decoder->text + decoder->count, decoder->input, length);
    decoder->count += length;
    decoder->input += length;
}

static enum cells_event take_byte(register struct cells_decoder *decoder, unsigned char byte)
{
    switch (decoder->state) {
    case IN_OP:
        return take_op(decoder, byte);
    case IN_MAGIC:
        if (byte != CELLS_MAGIC[decoder->count])
            decoder->state = STOPPED_BY_FAULT;
        else if (decoder->count == CELLS_MAGIC_LENGTH - 1)
            decoder->state = IN_VERSION;
        ++decoder->count;
        break;
    case IN_VERSION:
        decoder->state = byte == CELLS_VERSION ? IN_OP : STOPPED_BY_VERSION;
        return CELLS_EVENT_GREETING;
    case IN_COLUMN:
        decoder->column = byte;
        decoder->state = byte < CELLS_COLUMNS ? IN_OP : STOPPED_BY_FAULT;
        break;
    case IN_REPEAT_COUNT:
        decoder->count = byte;
        decoder->state = byte <= CELLS_COLUMNS - decoder->column ? IN_REPEAT_GLYPH : STOPPED_BY_FAULT;
        break;
    case IN_REPEAT_GLYPH:
        decoder->state = CELLS_IS_GLYPH(byte) ? IN_OP : STOPPED_BY_FAULT;
        if (decoder->state == IN_OP) {
            fill(decoder, byte, decoder->style, decoder->count);
            decoder->column += decoder->count;
        }
        break;
    case IN_SOUNDS:
        decoder->next_sounds |= byte;
        decoder->state = IN_OP;
        break;
    case IN_REASON:
        decoder->reason = byte;
        decoder->state = byte < CELLS_GOODBYE_COUNT ? IN_TEXT_LENGTH : STOPPED_BY_FAULT;
        break;
    case IN_KIND:
        decoder->kind = byte;
        decoder->state = IN_TEXT_LENGTH;
        break;
    default:
        return take_text(decoder, byte);
    }
    return CELLS_EVENT_NONE;
}

enum cells_event cells_decoder_next(register struct cells_decoder *decoder)
{
    enum cells_event event = CELLS_EVENT_NONE;
    unsigned char byte;

    while (decoder->state < STOPPED_BY_VERSION) {
        if (event != CELLS_EVENT_NONE || decoder->input == decoder->input_end)
            return event;
        if (decoder->state == IN_TEXT && decoder->text_event == CELLS_EVENT_RECORD)
            take_record_bytes(decoder);
        byte = *decoder->input;
        if (decoder->state == IN_OP && byte >= CELLS_OP_FIRST_GLYPH && (byte < CELLS_OP_END || byte >= CELLS_OP_MAP)) {
            take_cells(decoder);
        } else {
            ++decoder->input;
            event = take_byte(decoder, byte);
        }
    }
    return decoder->state == STOPPED_BY_VERSION ? CELLS_EVENT_WRONG_VERSION : CELLS_EVENT_MALFORMED;
}
