#include "ground/paving.h"

#include "base/numbers.h"

#include <string.h>

GroundRect face_bounds(const GroundFace *face) {
    GroundRect area = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int i = 0; i < 4; i++) {
        GroundPoint at = face->corners[i];
        area = (GroundRect){min_int(area.x0, at.x), min_int(area.z0, at.z), max_int(area.x1, at.x),
                            max_int(area.z1, at.z)};
    }
    return area;
}

bool pave_sheet(Ground *ground, GroundRect area, int y, TintedMaterial tinted) {
    return array_push(&ground->faces, (GroundFace){{{area.x0, y, area.z0},
                                                    {area.x0, y, area.z1},
                                                    {area.x1, y, area.z1},
                                                    {area.x1, y, area.z0}},
                                                   tinted});
}

bool pave_area(Ground *ground, GroundRect area, TintedMaterial tinted, const GroundRect *holes,
               size_t hole_count) {
    if (area.x0 >= area.x1 || area.z0 >= area.z1) {
        return true;
    }
    for (size_t i = 0; i < hole_count; i++) {
        GroundRect hole = holes[i];
        if (areas_overlap(area, hole)) {
            int z0 = max_int(area.z0, hole.z0);
            int z1 = min_int(area.z1, hole.z1);
            const GroundRect parts[4] = {{area.x0, area.z0, area.x1, z0},
                                         {area.x0, z0, hole.x0, z1},
                                         {hole.x1, z0, area.x1, z1},
                                         {area.x0, z1, area.x1, area.z1}};
            bool ok = true;
            for (int part = 0; ok && part < 4; part++) {
                ok = pave_area(ground, parts[part], tinted, holes + i + 1, hole_count - i - 1);
            }
            return ok;
        }
    }
    return pave_sheet(ground, area, 0, tinted);
}

bool pave_round_massing(Ground *ground, GroundRect area, TintedMaterial tinted,
                        const Massing *massing, int x, int z) {
    GroundRect holes[MAX_BLOCKS];
    for (int i = 0; i < massing->block_count; i++) {
        Block block = massing->blocks[i];
        holes[i] = area_of_cells(x + block.x0, z + block.z0, x + block.x1, z + block.z1);
    }
    return pave_sheet(ground, area, -KERB_CM, tinted) &&
           pave_area(ground, area, tinted, holes, massing->block_count);
}

typedef struct Kerbing {
    Ground *ground;
    GroundRect whole;
    const GroundRect *neighbours;
    size_t count;
} Kerbing;

// `line` is an area with no width or no depth. Neighbours before `first` are dealt with.
static bool add_kerb(const Kerbing *kerbing, GroundRect line, Facing facing, size_t first) {
    bool along_z = facing == FACING_POS_X || facing == FACING_NEG_X;
    if (along_z ? line.z0 >= line.z1 : line.x0 >= line.x1) {
        return true;
    }
    GroundRect strip = {line.x0 - along_z, line.z0 - !along_z, line.x1 + along_z,
                        line.z1 + !along_z};
    for (size_t i = first; i < kerbing->count; i++) {
        GroundRect other = kerbing->neighbours[i];
        if (areas_overlap(strip, other) && memcmp(&other, &kerbing->whole, sizeof other) != 0) {
            GroundRect before = {line.x0, line.z0, along_z ? line.x1 : other.x0,
                                 along_z ? other.z0 : line.z1};
            GroundRect after = {along_z ? line.x0 : other.x1, along_z ? other.z1 : line.z0, line.x1,
                                line.z1};
            return add_kerb(kerbing, before, facing, i + 1) &&
                   add_kerb(kerbing, after, facing, i + 1);
        }
    }
    if (facing == FACING_POS_X || facing == FACING_NEG_Z) {
        line = (GroundRect){line.x1, line.z1, line.x0, line.z0};
    }
    return array_push(&kerbing->ground->faces, (GroundFace){{{line.x0, -KERB_CM, line.z0},
                                                             {line.x1, -KERB_CM, line.z1},
                                                             {line.x1, 0, line.z1},
                                                             {line.x0, 0, line.z0}},
                                                            untinted(MATERIAL_KERB)});
}

bool pave_kerbs(Ground *ground, GroundRect area, const GroundRect *neighbours,
                size_t neighbour_count) {
    // Few of them touch, so the sides need not each search them all.
    size_t first = neighbour_count;
    size_t end = 0;
    for (size_t i = 0; i < neighbour_count; i++) {
        if (areas_overlap(area_grown(area, 1), neighbours[i])) {
            first = end == 0 ? i : first;
            end = i + 1;
        }
    }
    Kerbing kerbing = {ground, area, neighbours, end};
    return add_kerb(&kerbing, (GroundRect){area.x1, area.z0, area.x1, area.z1}, FACING_POS_X,
                    first) &&
           add_kerb(&kerbing, (GroundRect){area.x0, area.z0, area.x0, area.z1}, FACING_NEG_X,
                    first) &&
           add_kerb(&kerbing, (GroundRect){area.x0, area.z1, area.x1, area.z1}, FACING_POS_Z,
                    first) &&
           add_kerb(&kerbing, (GroundRect){area.x0, area.z0, area.x1, area.z0}, FACING_NEG_Z,
                    first);
}
