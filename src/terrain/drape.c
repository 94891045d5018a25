#include "terrain/drape.h"

#include "kit/units.h"
#include "terrain/triangles.h"

#include <assert.h>
#include <math.h>

// x and z are on the lattice.
typedef struct DrapedPiece {
    int count;
    Vec3 corners[MOST_PIECE_CORNERS];
} DrapedPiece;

static const double ON_THE_LINE = 1e-7;

static double left_of(GridPost from, GridPost to, Vec3 point) {
    return (point.x - from.x) * (to.z - from.z) - (point.z - from.z) * (to.x - from.x);
}

static void add_corner(DrapedPiece *piece, Vec3 corner) {
    if (piece->count < MOST_PIECE_CORNERS) {
        piece->corners[piece->count++] = corner;
    }
}

// Sets `sides` to the parts on the line's left and right: NULL, the whole, or one of `parts`.
static void split(const DrapedPiece *whole, GridPost from, GridPost to, DrapedPiece parts[2],
                  const DrapedPiece *sides[2]) {
    double offsets[MOST_PIECE_CORNERS];
    bool left = false, right = false;
    for (int i = 0; i < whole->count; i++) {
        double offset = left_of(from, to, whole->corners[i]);
        offsets[i] = fabs(offset) < ON_THE_LINE ? 0 : offset;
        left |= offsets[i] > 0;
        right |= offsets[i] < 0;
    }
    // A wall that stands on the line goes with the same side, whichever way the line runs.
    left |= !right && (from.x != to.x ? from.x < to.x : from.z < to.z);
    right |= !left;
    sides[0] = !left ? NULL : right ? &parts[0] : whole;
    sides[1] = !right ? NULL : left ? &parts[1] : whole;
    parts[0].count = parts[1].count = 0;
    for (int i = 0; left && right && i < whole->count; i++) {
        int next = i + 1 < whole->count ? i + 1 : 0;
        for (int side = 0; side < 2; side++) {
            if (side ? offsets[i] <= 0 : offsets[i] >= 0) {
                add_corner(&parts[side], whole->corners[i]);
            }
            if (offsets[i] * offsets[next] < 0) {
                add_corner(&parts[side], vec3_lerp(whole->corners[i], whole->corners[next],
                                                   offsets[i] / (offsets[i] - offsets[next])));
            }
        }
    }
}

static bool lift(const Drape *drape, const TerrainTriangle *under, const DrapedPiece *piece) {
    const Terrain *terrain = drape->terrain;
    double step = terrain->inner.grid.step, apex = post_height(terrain, under->apex);
    double area = left_of(under->right, under->apex, (Vec3){under->left.x, 0, under->left.z});
    double to_left = (post_height(terrain, under->left) - apex) / area;
    double to_right = (post_height(terrain, under->right) - apex) / area;
    Vec3 corners[MOST_PIECE_CORNERS];
    for (int i = 0; i < piece->count; i++) {
        Vec3 at = piece->corners[i];
        corners[i] = (Vec3){at.x * step - drape->origin.x,
                            at.y + apex + to_left * left_of(under->right, under->apex, at) +
                                to_right * left_of(under->apex, under->left, at),
                            at.z * step - drape->origin.z};
    }
    return drape->visit(drape->context, corners, piece->count);
}

static bool descend(const Drape *drape, TerrainTriangle under, const DrapedPiece *piece) {
    PostError error = triangle_error(drape->terrain, &under);
    if (error.cm <= drape->tolerance_cm && !error.seam) {
        return lift(drape, &under, piece);
    }
    DrapedPiece parts[2];
    const DrapedPiece *sides[2];
    split(piece, triangle_middle(&under), under.apex, parts, sides);
    return (!sides[0] || descend(drape, triangle_half(&under, true), sides[0])) &&
           (!sides[1] || descend(drape, triangle_half(&under, false), sides[1]));
}

static bool drape_on_square(const Drape *drape, GridPost corner, int side,
                            const DrapedPiece *piece) {
    const GridPost round[] = {corner,
                              {corner.x, corner.z + side},
                              {corner.x + side, corner.z + side},
                              {corner.x + side, corner.z}};
    DrapedPiece parts[5][2];
    const DrapedPiece *sides[2] = {piece};
    for (int i = 0; sides[0] && i < 4; i++) {
        split(sides[0], round[i], round[(i + 1) % 4], parts[i], sides);
    }
    if (!sides[0]) {
        return true;
    }
    TerrainTriangle first = square_half(corner, side, 0);
    split(sides[0], first.left, first.right, parts[4], sides);
    return (!sides[0] || descend(drape, first, sides[0])) &&
           (!sides[1] || descend(drape, square_half(corner, side, 1), sides[1]));
}

bool drape_polygon(const Drape *drape, const Vec3 *corners, int count) {
    assert(count <= MOST_DRAPED_CORNERS);
    if (!drape->terrain->hilly) {
        return drape->visit(drape->context, corners, count);
    }
    double step = drape->terrain->inner.grid.step;
    int side = max_int((int)(TILE_CELLS * CELL_METRES / step), 1);
    DrapedPiece whole;
    whole.count = count;
    PointXZ low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        Vec3 at = {(corners[i].x + drape->origin.x) / step, corners[i].y,
                   (corners[i].z + drape->origin.z) / step};
        whole.corners[i] = at;
        low = (PointXZ){min_real(low.x, at.x - ON_THE_LINE), min_real(low.z, at.z - ON_THE_LINE)};
        high =
            (PointXZ){max_real(high.x, at.x + ON_THE_LINE), max_real(high.z, at.z + ON_THE_LINE)};
    }
    for (int z = (int)floor(low.z / side) * side; z <= high.z; z += side) {
        for (int x = (int)floor(low.x / side) * side; x <= high.x; x += side) {
            if (!drape_on_square(drape, (GridPost){x, z}, side, &whole)) {
                return false;
            }
        }
    }
    return true;
}
