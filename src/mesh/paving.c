#include "mesh/paving.h"

#include "base/numbers.h"

#include <string.h>

static Vertex corner(int x, int y, int z, uint16_t surface) {
    return (Vertex){.x = (uint16_t)(x + POSITION_BIAS_CM),
                    .y = (uint16_t)(y + POSITION_BIAS_CM),
                    .z = (uint16_t)(z + POSITION_BIAS_CM),
                    .surface = surface};
}

// Returns its four corners to be filled in anticlockwise, or NULL when memory runs out.
static inline Vertex *add_quad(Mesh *mesh) {
    static const uint32_t ORDER[6] = {0, 1, 2, 0, 2, 3};
    if (!array_reserve(&mesh->vertices, 4) || !array_reserve(&mesh->indices, 6)) {
        return NULL;
    }
    uint32_t base = (uint32_t)mesh->vertices.count;
    for (size_t i = 0; i < 6; i++) {
        mesh->indices.items[mesh->indices.count + i] = base + ORDER[i];
    }
    mesh->indices.count += 6;
    mesh->vertices.count += 4;
    return mesh->vertices.items + base;
}

bool pave_sheet(Mesh *mesh, GroundRect area, int y, Material material) {
    uint16_t up = surface_pack(FACING_UP, material);
    Vertex *quad = add_quad(mesh);
    if (quad) {
        quad[0] = corner(area.x0, y, area.z0, up);
        quad[1] = corner(area.x0, y, area.z1, up);
        quad[2] = corner(area.x1, y, area.z1, up);
        quad[3] = corner(area.x1, y, area.z0, up);
    }
    return quad;
}

bool pave_area(Mesh *mesh, GroundRect area, Material material, const GroundRect *holes,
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
                ok = pave_area(mesh, parts[part], material, holes + i + 1, hole_count - i - 1);
            }
            return ok;
        }
    }
    return pave_sheet(mesh, area, 0, material);
}

typedef struct Kerbing {
    Mesh *mesh;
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
    uint16_t side = surface_pack(facing, MATERIAL_KERB);
    Vertex *quad = add_quad(kerbing->mesh);
    if (quad) {
        quad[0] = corner(line.x0, -KERB_CM, line.z0, side);
        quad[1] = corner(line.x1, -KERB_CM, line.z1, side);
        quad[2] = corner(line.x1, 0, line.z1, side);
        quad[3] = corner(line.x0, 0, line.z0, side);
    }
    return quad;
}

bool pave_kerbs(Mesh *mesh, GroundRect area, const GroundRect *neighbours, size_t neighbour_count) {
    // Few of them touch, so the sides need not each search them all.
    size_t first = neighbour_count;
    size_t end = 0;
    for (size_t i = 0; i < neighbour_count; i++) {
        if (areas_overlap(area_grown(area, 1), neighbours[i])) {
            first = end == 0 ? i : first;
            end = i + 1;
        }
    }
    Kerbing kerbing = {mesh, area, neighbours, end};
    return add_kerb(&kerbing, (GroundRect){area.x1, area.z0, area.x1, area.z1}, FACING_POS_X,
                    first) &&
           add_kerb(&kerbing, (GroundRect){area.x0, area.z0, area.x0, area.z1}, FACING_NEG_X,
                    first) &&
           add_kerb(&kerbing, (GroundRect){area.x0, area.z1, area.x1, area.z1}, FACING_POS_Z,
                    first) &&
           add_kerb(&kerbing, (GroundRect){area.x0, area.z0, area.x1, area.z0}, FACING_NEG_Z,
                    first);
}
