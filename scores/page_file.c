#include "scores/page_file.h"

#include "protocol/common.h"
#include "protocol/wire.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PAGE_BYTES = 4096, FILE_HEADER_SIZE = 100, LINK_SIZE = 4, DEEPEST_TREE = 20 };
enum { AT_FREE_LIST = 32, AT_USER_VERSION = 60 };
enum page_type { INDEX_INTERIOR = 2, TABLE_INTERIOR = 5, INDEX_LEAF = 10, TABLE_LEAF = 13 };

struct page_file {
    int descriptor;
    int64_t page_count, version;
    uint16_t walk;      /* Counts the walks. */
    uint16_t reached[]; /* For each page, the last walk that reached it. */
};

struct page_walk {
    struct page_file *file;
    record_taker *take;
    void *taker;
    bool follows_links; /* If not, it reads one page, and leaves no mark. */
    int64_t faults;
};

static uint64_t read_big_endian(struct wire *wire, size_t size)
{
    uint8_t bytes[8] = {0};
    uint64_t number = 0;

    wire_bytes(wire, bytes, size);
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

static uint64_t read_varint(struct wire *wire)
{
    uint64_t number = 0;

    for (int i = 0; i < 8; i++) {
        uint64_t byte = read_big_endian(wire, 1);

        number = number << 7 | (byte & 0x7f);
        if (byte < 0x80)
            return number;
    }
    return number << 8 | read_big_endian(wire, 1);
}

static int64_t read_link(const uint8_t *bytes)
{
    struct wire wire = wire_reader(bytes, LINK_SIZE);

    return (int64_t)read_big_endian(&wire, LINK_SIZE);
}

static bool load_page(const struct page_file *file, int64_t number, uint8_t page[static PAGE_BYTES])
{
    return number >= 1 && number <= file->page_count &&
           pread(file->descriptor, page, PAGE_BYTES, (number - 1) * PAGE_BYTES) == PAGE_BYTES;
}

/* Refuses a page that this walk has reached before, so that no loop of links is endless. */
static bool visit(struct page_walk *walk, int64_t number, uint8_t page[static PAGE_BYTES])
{
    struct page_file *file = walk->file;

    if (!load_page(file, number, page))
        return false;
    if (!walk->follows_links)
        return true;
    if (file->reached[number] == file->walk)
        return false;
    file->reached[number] = file->walk;
    return true;
}

static struct sql_value read_value(struct wire *body, uint64_t type)
{
    static const size_t integer_sizes[] = {0, 1, 2, 3, 4, 6, 8};
    const uint8_t *bytes = body->in + body->used;
    uint64_t size;

    if (type == 0)
        return sql_null();
    if (type < COUNT_OF(integer_sizes)) {
        uint64_t sign = (uint64_t)1 << (8 * integer_sizes[type] - 1);

        return sql_from_integer((int64_t)((read_big_endian(body, integer_sizes[type]) ^ sign) - sign));
    }
    if (type == 8 || type == 9)
        return sql_from_integer(type == 9);
    size = (type - 12) / 2;
    wire_require(body, type >= 12 && size <= body->size - body->used); /* Nothing here stores a fraction. */
    if (!body->failed)
        body->used += size;
    return (struct sql_value){type % 2 ? SQL_TEXT : SQL_BLOB, .bytes = bytes, .size = size};
}

static bool parse_record(const uint8_t *payload, size_t size, struct record *record)
{
    struct wire header = wire_reader(payload, size);
    uint64_t header_size = read_varint(&header);
    struct wire body;

    if (header_size > size || header_size <= header.used)
        return false;
    header.size = header_size;
    body = wire_reader(payload + header_size, size - header_size);
    while (header.used < header.size && !header.failed && record->count < RECORD_MOST_VALUES)
        record->values[record->count++] = read_value(&body, read_varint(&header));
    return wire_finished(&header) && wire_finished(&body);
}

/* How much of a payload is in its cell. The rest is on a chain of overflow pages. */
static size_t local_size(size_t size, bool in_table)
{
    size_t most = in_table ? PAGE_BYTES - 35 : (PAGE_BYTES - 12) * 64 / 255 - 23;
    size_t least = (PAGE_BYTES - 12) * 32 / 255 - 23;
    size_t remainder = least + (size - least) % (PAGE_BYTES - LINK_SIZE);

    if (size <= most)
        return size;
    return remainder <= most ? remainder : least;
}

static bool read_payload(struct page_walk *walk, struct wire *cell, bool in_table, uint8_t *payload, size_t size)
{
    size_t done = local_size(size, in_table);
    uint8_t page[PAGE_BYTES];
    int64_t next;

    wire_bytes(cell, payload, done);
    next = done < size ? (int64_t)read_big_endian(cell, LINK_SIZE) : 0;
    while (done < size && visit(walk, next, page)) {
        size_t piece = MIN(size - done, PAGE_BYTES - LINK_SIZE);

        memcpy(payload + done, page + LINK_SIZE, piece);
        done += piece;
        next = read_link(page);
    }
    return !cell->failed && done == size && next == 0;
}

static bool read_row(struct page_walk *walk, struct wire *cell, bool in_table)
{
    uint64_t size = read_varint(cell);
    struct record record = {.has_rowid = in_table};
    uint8_t *payload;
    bool whole;

    if (in_table)
        record.rowid = (int64_t)read_varint(cell);
    if (size == 0 || size > (uint64_t)MIN(walk->file->page_count * PAGE_BYTES, INT32_MAX))
        return false;
    payload = malloc(size);
    whole = payload && read_payload(walk, cell, in_table, payload, size) && parse_record(payload, size, &record);
    if (whole && walk->take)
        walk->take(walk->taker, &record);
    free(payload);
    return whole;
}

static void read_page(struct page_walk *walk, int64_t number, int depth);

static void descend(struct page_walk *walk, int64_t child, int depth)
{
    if (walk->follows_links)
        read_page(walk, child, depth + 1);
}

static void read_page(struct page_walk *walk, int64_t number, int depth)
{
    uint8_t page[PAGE_BYTES];
    bool loaded = depth < DEEPEST_TREE && visit(walk, number, page);
    struct wire header = {.in = page, .size = sizeof page};
    int64_t last_child = 0;
    uint64_t type, cells;
    bool interior;

    header.used = number == SCHEMA_ROOT_PAGE ? FILE_HEADER_SIZE : 0;
    type = loaded ? read_big_endian(&header, 1) : 0;
    interior = type == INDEX_INTERIOR || type == TABLE_INTERIOR;
    if (!interior && type != INDEX_LEAF && type != TABLE_LEAF) {
        walk->faults++;
        return;
    }
    header.used += 2; /* The first free block. */
    cells = read_big_endian(&header, 2);
    header.used += 3; /* Where the cells begin, and how many bytes are fragments. */
    if (interior)
        last_child = (int64_t)read_big_endian(&header, LINK_SIZE);
    for (uint64_t i = 0; i < cells && !header.failed; i++) {
        size_t offset = read_big_endian(&header, 2) % PAGE_BYTES;
        struct wire cell = wire_reader(page + offset, PAGE_BYTES - offset);

        if (interior)
            descend(walk, (int64_t)read_big_endian(&cell, LINK_SIZE), depth);
        if (type != TABLE_INTERIOR && !read_row(walk, &cell, type == TABLE_LEAF))
            walk->faults++;
    }
    if (interior)
        descend(walk, last_child, depth);
}

int64_t page_file_walk(struct page_file *file, int64_t root, record_taker *take, void *taker)
{
    struct page_walk walk = {file, take, taker, true, 0};

    file->walk++;
    read_page(&walk, root, 0);
    return walk.faults;
}

void page_file_scan_strays(struct page_file *file, record_taker *take, void *taker)
{
    struct page_walk walk = {file, take, taker, false, 0};

    for (int64_t number = 1; number <= file->page_count; number++)
        if (!file->reached[number])
            read_page(&walk, number, 0);
}

/* A free page may still hold rows that were deleted. */
static void mark_free_pages(struct page_file *file, int64_t trunk)
{
    struct page_walk walk = {.file = file, .follows_links = true};
    uint8_t page[PAGE_BYTES];

    file->walk++;
    for (; visit(&walk, trunk, page); trunk = read_link(page)) {
        int64_t leaves = read_link(page + LINK_SIZE);

        if (leaves > PAGE_BYTES / LINK_SIZE - 2)
            return;
        for (int64_t i = 0; i < leaves; i++) {
            int64_t leaf = read_link(page + (2 + i) * LINK_SIZE);

            if (leaf <= file->page_count)
                file->reached[leaf] = file->walk;
        }
    }
}

struct page_file *page_file_open(const char *path)
{
    static const char signature[] = "SQLite format 3";
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    uint8_t page[PAGE_BYTES];
    struct page_file *file;
    int64_t page_count;

    if (descriptor < 0)
        return NULL;
    page_count = MAX(lseek(descriptor, 0, SEEK_END), 0) / PAGE_BYTES;
    file = calloc(1, sizeof *file + (size_t)(page_count + 1) * sizeof *file->reached);
    if (!file) {
        close(descriptor);
        return NULL;
    }
    *file = (struct page_file){descriptor, page_count, .version = -1};
    if (load_page(file, 1, page) && memcmp(page, signature, sizeof signature) == 0) {
        file->version = read_link(page + AT_USER_VERSION);
        mark_free_pages(file, read_link(page + AT_FREE_LIST));
    }
    return file;
}

void page_file_close(struct page_file *file)
{
    if (file)
        close(file->descriptor);
    free(file);
}

int64_t page_file_version(const struct page_file *file)
{
    return file->version;
}
