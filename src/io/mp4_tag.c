#include "io/mp4_tag.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

// The first eight letters, and the header of the title's own box, make room for the UUID.
const char SPHERICAL_TITLE[] =
    "title=panorama<?xml version=\"1.0\"?><rdf:SphericalVideo "
    "xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\" "
    "xmlns:GSpherical=\"http://ns.google.com/videos/1.0/spherical/\">"
    "<GSpherical:Spherical>true</GSpherical:Spherical>"
    "<GSpherical:Stitched>true</GSpherical:Stitched>"
    "<GSpherical:StitchingSoftware>citymark</GSpherical:StitchingSoftware>"
    "<GSpherical:ProjectionType>equirectangular</GSpherical:ProjectionType></rdf:SphericalVideo>";

static const char UUID_BOX[] =
    "uuid\xff\xcc\x82\x63\xf8\x55\x4a\x93\x88\x14\x58\x7a\x02\x52\x1f\xdd";

// Skips boxes up to one of this type, and stops at its contents.
static bool enter_box(FILE *file, const char *type) {
    uint8_t header[8];
    while (fread(header, sizeof header, 1, file) == 1) {
        if (memcmp(header + 4, type, 4) == 0) {
            return true;
        }
        long size = (header[0] & 0x7F) << 24 | header[1] << 16 | header[2] << 8 | header[3];
        if (size < (long)sizeof header || fseek(file, size - (long)sizeof header, SEEK_CUR) != 0) {
            break;
        }
    }
    return false;
}

bool mp4_make_spherical(const char *path) {
    FILE *file = fopen(path, "r+b");
    if (!file) {
        return false;
    }
    bool renamed = enter_box(file, "moov") && enter_box(file, "trak") && enter_box(file, "udta") &&
                   fseek(file, -4, SEEK_CUR) == 0 &&
                   fwrite(UUID_BOX, sizeof UUID_BOX - 1, 1, file) == 1;
    return fclose(file) == 0 && renamed;
}
