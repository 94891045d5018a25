// The light map's page table. For each tile it has a word: 1 + log2 of the blocks along its page's
// side (3 bits; 0 if it has no page), log2 of the tiles along that side (4), and the page's first
// record in the far store.
#include "base/hash.h"
#include "render/state.h"

static uint32_t page_word(const Drawing *drawing, const FarDraw *page) {
    uint32_t first = stored_mesh(drawing->store, page->mesh)->far.starts[FAR_PART_COUNT];
    return first << 7 | (uint32_t)(__builtin_ctz((unsigned)(page->cells / TILE_CELLS)) << 3 |
                                   __builtin_ffs(page->texels));
}

static PixelRect page_tiles(const FarDraw *page) {
    return (PixelRect){page->cell_x / TILE_CELLS, page->cell_z / TILE_CELLS,
                       (page->cell_x + page->width - 1) / TILE_CELLS + 1,
                       (page->cell_z + page->depth - 1) / TILE_CELLS + 1};
}

bool bind_light_table(const Drawing *drawing) {
    FarObjects *far = &drawing->renderer->far;
    const FarDrawList *pages = &drawing->frame->light_pages;
    if (!(drawing->lighting & FEATURE_NIGHT)) {
        return true;
    }
    // Its last row and column are dark, and stand for all that lies beyond.
    int columns = 1, rows = 1;
    uint64_t digest = 1;
    for (size_t i = 0; i < pages->count; i++) {
        PixelRect tiles = page_tiles(&pages->items[i]);
        columns = max_int(columns, tiles.x1 + 1);
        rows = max_int(rows, tiles.y1 + 1);
        digest =
            hash_bytes(mix(digest, page_word(drawing, &pages->items[i])), &tiles, sizeof tiles);
    }
    if (!far->light_table) {
        glGenTextures(1, &far->light_table);
    }
    glActiveTexture(GL_TEXTURE0 + UNIT_LIGHT_PAGES);
    glBindTexture(GL_TEXTURE_RECTANGLE, far->light_table);
    if (digest == far->light_digest) {
        return true;
    }
    uint32_t *words = calloc((size_t)columns * (size_t)rows, sizeof *words);
    if (!words) {
        return fail_memory(drawing->error);
    }
    for (size_t i = pages->count; i-- > 0;) { // stand-ins come last, and give way
        PixelRect tiles = page_tiles(&pages->items[i]);
        uint32_t word = page_word(drawing, &pages->items[i]);
        for (int z = tiles.y0; z < tiles.y1; z++) {
            for (int x = tiles.x0; x < tiles.x1; x++) {
                words[z * columns + x] = word;
            }
        }
    }
    glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_R32UI, columns, rows, 0, GL_RED_INTEGER,
                 GL_UNSIGNED_INT, words);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    free(words);
    drawing->renderer->uploader.total += (size_t)columns * (size_t)rows * sizeof *words;
    far->light_digest = digest;
    return true;
}
