#include "kit/placement.h"

#include <assert.h>
#include <string.h>

static_assert(sizeof(Placement) == 32, "the shader reads two texels, and there is no padding");

Placement placement_of_wall(Placement like, WallLine line, int length_cm, double storey_cm) {
    double along_x = line.to[0] - line.from[0];
    double along_z = line.to[1] - line.from[1];
    double length = sqrt(along_x * along_x + along_z * along_z);
    assert(length > 0 && length_cm > 0);
    like.x = line.from[0];
    like.z = line.from[1];
    like.direction[0] = (float)(along_x / length);
    like.direction[1] = (float)(along_z / length);
    like.stretch[0] = (float)(length / length_cm);
    like.stretch[1] = (float)(storey_cm / CELL_CM);
    return like;
}

static Vec3 turned(const Placement *placement, Vec3 local) {
    const float *direction = placement->direction;
    return (Vec3){local.x * direction[0] - local.z * direction[1], local.y,
                  local.x * direction[1] + local.z * direction[0]};
}

Vec3 placement_point(const Placement *placement, Vec3 local) {
    Vec3 stretched = {local.x * placement->stretch[0], local.y * placement->stretch[1], local.z};
    return vec3_add(turned(placement, stretched),
                    (Vec3){placement->x, placement_y(placement), placement->z});
}

Vec3 placement_normal(const Placement *placement, Vec3 local) {
    Vec3 squeezed = {local.x / placement->stretch[0], local.y / placement->stretch[1], local.z};
    return vec3_unit(turned(placement, squeezed));
}

int placement_index(PlacementList *list, Placement placement) {
    for (size_t i = 0; i < list->count; i++) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only like bits need to match
        if (memcmp(&list->items[i], &placement, sizeof placement) == 0) {
            return (int)i;
        }
    }
    return list->count < MAX_PLACEMENTS && array_push(list, placement) ? (int)list->count - 1 : -1;
}
