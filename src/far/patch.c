#include "far/patch.h"

#include "base/lanes.h"
#include "view/extents.h"

static const float TYPICAL_GLASS = 0.16F; // of a wall, where nothing is laid out

// Areas are shares of the texel. Each sum's first three lanes are a FarColour times its fourth.
struct TexelSums {
    Floats roofs;  // and their area
    Floats walls;  // and their area, of those that face one way
    Floats ground; // and the area that is not street
    Floats others; // see below
};

enum { SUM_VOLUME, SUM_GLASS, SUM_WATER };

static Floats weighted(FarColour colour, float weight) {
    return (Floats){colour.rgb[0], colour.rgb[1], colour.rgb[2], 1} * weight;
}

static void add_scaled(TexelSums *to, const TexelSums *from, float scale) {
    to->roofs += from->roofs * scale;
    to->walls += from->walls * scale;
    to->ground += from->ground * scale;
    to->others += from->others * scale;
}

static float least(float a, float b) {
    return a < b ? a : b;
}

static float greatest(float a, float b) {
    return a > b ? a : b;
}

bool patch_begin(PatchSums *patch, const FarPalette *palette, TileSquare square, int texels) {
    size_t count = (size_t)texels * (size_t)texels;
    if (!array_reserve(&patch->sums, count)) {
        return false;
    }
    memset(patch->sums.items, 0, count * sizeof(TexelSums));
    patch->palette = palette;
    patch->square = square;
    patch->side = texels;
    patch->per_metre = (float)texels / (float)(square.side * TILE_METRES);
    return true;
}

// Spreads `each` over a rectangle of texels. What reaches out of the square comes back in on the
// far side: that stands for what reaches in from its neighbour, which need not then be laid out.
static void spread(PatchSums *patch, float x0, float z0, float x1, float z1,
                   const TexelSums *each) {
    int wrap = patch->side - 1;
    int first_x = (int)(x0 + MOST_PATCH_TEXELS) - MOST_PATCH_TEXELS;
    for (int z = (int)(z0 + MOST_PATCH_TEXELS) - MOST_PATCH_TEXELS; (float)z < z1; z++) {
        float height = least(z1, (float)z + 1) - greatest(z0, (float)z);
        TexelSums *row = patch->sums.items + (size_t)(z & wrap) * (size_t)patch->side;
        for (int x = first_x; (float)x < x1; x++) {
            add_scaled(&row[x & wrap], each,
                       height * (least(x1, (float)x + 1) - greatest(x0, (float)x)));
        }
    }
}

// The share of a box's roof that a taller box of the same turn stands on.
static float share_under(const ProxyBox *box, const ProxyBox *other) {
    if (other->top <= box->top || other->cos != box->cos || other->sin != box->sin) {
        return 0;
    }
    float dx = other->x - box->x, dz = other->z - box->z;
    float x = dx * box->cos - dz * box->sin, z = dx * box->sin + dz * box->cos;
    return greatest(least(x + other->width, box->width) - greatest(x, 0), 0) *
           greatest(least(z + other->depth, box->depth) - greatest(z, 0), 0) /
           (box->width * box->depth);
}

static float window_columns(const ProxyBox *box) {
    return (float)__builtin_popcount((unsigned)box->windows_x << 8 | box->windows_z) / 16;
}

static void add_box(PatchSums *patch, float x, float z, const ProxyBox *box, float open) {
    // Where boxes meet, about this much of each one's walls is inside the other.
    const float OUTER_WALLS = 0.85F;
    float area = box->width * box->depth;
    float sides = OUTER_WALLS * (box->width + box->depth) / (2 * area);
    float walls = sides * (box->top - box->bottom);
    FarColour roof = far_tinted(patch->palette, box->roof, box->roof_tint);
    TexelSums each = {
        .roofs = weighted(roof, open),
        // From the side, a pitched roof is as much in view as a wall.
        .walls = weighted(far_tinted(patch->palette, box->wall, box->tint), walls) +
                 weighted(roof, open * sides * box->rise * 0.75F),
        .others = {open * (box->top + box->rise / 2),
                   walls * far_glass(patch->palette, box) * window_columns(box)},
    };
    // A turned box counts as the unturned one of its area that is most like it.
    bool sideways = fabsf(box->sin) > fabsf(box->cos);
    float half_x = (sideways ? box->depth : box->width) * patch->per_metre / 2;
    float half_z = (sideways ? box->width : box->depth) * patch->per_metre / 2;
    x = (x + box->x + (box->width * box->cos + box->depth * box->sin) / 2) * patch->per_metre;
    z = (z + box->z + (box->depth * box->cos - box->width * box->sin) / 2) * patch->per_metre;
    spread(patch, x - half_x, z - half_z, x + half_x, z + half_z, &each);
}

void patch_add_building(PatchSums *patch, const Building *building, int storey_limit) {
    float x = (float)((building->lot.x - patch->square.x * TILE_CELLS) * CELL_METRES);
    float z = (float)((building->lot.z - patch->square.z * TILE_CELLS) * CELL_METRES);
    ProxyBox boxes[MAX_PROXY_BOXES];
    int count = building_proxy(building, storey_limit, boxes);
    for (const ProxyBox *box = boxes; box < boxes + count; box++) {
        if (box->on_roof || box->width * box->depth <= 0) {
            continue;
        }
        float open = 1;
        for (const ProxyBox *other = boxes; other < boxes + count; other++) {
            open = least(open, other->on_roof ? 1 : 1 - share_under(box, other));
        }
        add_box(patch, x, z, box, open);
    }
}

void patch_add_cover(PatchSums *patch, int tile_x, int tile_z, const LandCover *cover) {
    int x = (tile_x - patch->square.x) * TILE_CELLS, z = (tile_z - patch->square.z) * TILE_CELLS;
    float per_cell = patch->per_metre * CELL_METRES;
    for (size_t i = 0; i < cover->rects.count; i++) {
        const CoverRect *rect = &cover->rects.items[i];
        TexelSums each = {.ground = weighted(far_painted(patch->palette, rect->tinted), 1),
                          .others = {0, 0, is_water(rect->tinted.material)}};
        spread(patch, (float)(x + rect->x0) * per_cell, (float)(z + rect->z0) * per_cell,
               (float)(x + rect->x1) * per_cell, (float)(z + rect->z1) * per_cell, &each);
    }
}

void patch_carry_on(PatchSums *patch, int width, int depth) {
    int cells = patch->square.side * TILE_CELLS, side = patch->side;
    int last_x = max_int(width * side / cells - 1, 0),
        last_z = max_int(depth * side / cells - 1, 0);
    for (int z = 0; z < side; z++) {
        for (int x = z > last_z ? 0 : last_x + 1; x < side; x++) {
            const TexelSums *from =
                &patch->sums.items[min_int(z, last_z) * side + min_int(x, last_x)];
            TexelSums *to = &patch->sums.items[z * side + x];
            to->ground = from->ground;
            to->others[SUM_WATER] = from->others[SUM_WATER];
        }
    }
}

void patch_add_summary(PatchSums *patch, int x, int z, const SquareSummary *summary,
                       float ceiling) {
    const FarPalette *palette = patch->palette;
    const BuiltUp *built = &summary->built;
    float roofs = ceiling > 0 ? built->area / summary->land : 0;
    float height = least((float)built_height(built), ceiling);
    float walls = roofs * height / (float)built_width(built);
    patch->sums.items[z * patch->side + x] = (TexelSums){
        .roofs = weighted(far_painted(palette, built->roofs), roofs),
        .walls = weighted(far_painted(palette, built->walls), walls),
        .ground = weighted(far_painted(palette, summary->greenery), summary->green) +
                  weighted(palette->materials[MATERIAL_WATER], summary->water),
        .others = {roofs * height, walls * TYPICAL_GLASS, summary->water},
    };
}

static uint8_t byte_of(float value) {
    return (uint8_t)least(value + 0.5F, UINT8_MAX);
}

static FarColour mean_of(Floats sum) {
    sum /= sum[3] + 1e-9F;
    return (FarColour){{byte_of(sum[0]), byte_of(sum[1]), byte_of(sum[2])}};
}

static FarTexel texel_of(const TexelSums *sums, FarColour street) {
    float built = sums->roofs[3] + 1e-9F;
    // Streets are what is left of the ground between the buildings.
    Floats ground = sums->ground + weighted(street, greatest(1 - built - sums->ground[3], 1e-3F));
    return (FarTexel){
        .roof = mean_of(sums->roofs),
        .built = byte_of(built * UINT8_MAX),
        .wall = mean_of(sums->walls),
        .slenderness = byte_of(sqrtf(sums->walls[3] / built) * SLENDER_STEPS),
        .ground = mean_of(ground),
        .glass = byte_of(sums->others[SUM_GLASS] / (sums->walls[3] + 1e-9F) * UINT8_MAX),
        .height = far_steps(sums->others[SUM_VOLUME] / built),
        .water = byte_of(sums->others[SUM_WATER] / ground[3] * UINT8_MAX),
    };
}

// In place: each texel is written before the place of any that is still to be read.
static void halve(TexelSums *sums, int side) {
    for (int z = 0; z < side / 2; z++) {
        for (int x = 0; x < side / 2; x++) {
            TexelSums mean = {0};
            for (int i = 0; i < 4; i++) {
                add_scaled(&mean, &sums[(2 * z + i / 2) * side + 2 * x + i % 2], 0.25F);
            }
            sums[z * (side / 2) + x] = mean;
        }
    }
}

bool patch_finish(PatchSums *patch, FarMesh *mesh) {
    for (int side = patch->side; side > 0; side /= 2) {
        size_t count = (size_t)side * (size_t)side;
        if (!array_reserve(&mesh->texels, count)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            mesh->texels.items[mesh->texels.count++] =
                texel_of(&patch->sums.items[i], patch->palette->street);
        }
        halve(patch->sums.items, side);
    }
    return true;
}
