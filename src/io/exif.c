#include "io/exif.h"

#include <libexif/exif-data.h>
#include <stdbool.h>
#include <string.h>

enum { PREFIX_BYTES = 6, MAX_BLOCK_BYTES = 65535 };

// As libexif reads it: "Exif", two zeros and a TIFF header.
typedef struct ExifBlock {
    uint8_t bytes[MAX_BLOCK_BYTES];
    size_t size;
} ExifBlock;

static const char PREFIX[PREFIX_BYTES] = "Exif";

// Other segments, such as an XMP packet, may come first.
static bool find_in_jpeg(FILE *file, ExifBlock *block) {
    enum { APP1 = 0xE1, START_OF_SCAN = 0xDA };
    uint8_t head[4];
    while (fread(head, sizeof head, 1, file) == 1 && head[0] == 0xFF && head[1] != START_OF_SCAN) {
        int size = (head[2] << 8 | head[3]) - 2;
        if (size < 0 || fread(block->bytes, 1, (size_t)size, file) != (size_t)size) {
            return false;
        }
        block->size = (size_t)size;
        if (head[1] == APP1 && size > PREFIX_BYTES && !memcmp(block->bytes, PREFIX, PREFIX_BYTES)) {
            return true;
        }
    }
    return false;
}

static bool find_in_png(FILE *file, ExifBlock *block) {
    enum { SIGNATURE_BYTES = 8, CHECKSUM_BYTES = 4 };
    uint8_t head[8];
    for (off_t at = SIGNATURE_BYTES; !fseeko(file, at, SEEK_SET) && fread(head, 8, 1, file) == 1;) {
        off_t size = (off_t)(head[0] & 0x7F) << 24 | head[1] << 16 | head[2] << 8 | head[3];
        if (memcmp(head + 4, "eXIf", 4) == 0) {
            memcpy(block->bytes, PREFIX, PREFIX_BYTES);
            block->size = PREFIX_BYTES + fread(block->bytes + PREFIX_BYTES, 1,
                                               MAX_BLOCK_BYTES - PREFIX_BYTES, file);
            return true;
        }
        at += (off_t)sizeof head + size + CHECKSUM_BYTES;
    }
    return false;
}

int exif_orientation(FILE *file) {
    ExifBlock block;
    uint8_t start[2];
    bool found = fseek(file, 0, SEEK_SET) == 0 && fread(start, sizeof start, 1, file) == 1 &&
                 (start[0] == 0xFF ? find_in_jpeg(file, &block) : find_in_png(file, &block));
    ExifData *data = found ? exif_data_new_from_data(block.bytes, (unsigned)block.size) : NULL;
    if (!data) {
        return 1;
    }
    // The second directory is the thumbnail's, which may have an orientation of its own.
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                          ? exif_get_short(entry->data, exif_data_get_byte_order(data))
                          : 1;
    exif_data_unref(data);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

void turn_upright(const uint8_t *stored, int side, int orientation, uint8_t *upright) {
    bool transposed = orientation >= 5;
    bool columns_reversed = orientation == 2 || orientation == 3 || orientation >= 7;
    bool rows_reversed =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++, upright += 4) {
            int column = transposed ? y : x;
            int row = transposed ? x : y;
            column = columns_reversed ? side - 1 - column : column;
            row = rows_reversed ? side - 1 - row : row;
            memcpy(upright, stored + 4 * ((size_t)row * (size_t)side + (size_t)column), 4);
        }
    }
}
