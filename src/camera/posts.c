#include "camera/posts.h"

#include "base/numbers.h"

static const PropList *props_of(Posts *posts, City *city, int x, int z) {
    PostedTile *tile = &posts->tiles[x % 2 + z % 2 * 2];
    uint64_t edits = city_square_revision(city, whole_city(city_options(city)));
    uint64_t revision = mix(city_epoch(city), edits) | 1;
    if (tile->revision != revision || tile->x != x || tile->z != z) {
        tile->props.count = 0;
        tile->x = x;
        tile->z = z;
        tile->revision = city_props(city, x, z, GROUND_FINE, &tile->props) ? revision : 0;
    }
    return tile->revision ? &tile->props : NULL;
}

// `feet` is from the corner of the prop's tile, and from the terrain.
static void deflect(const Prop *prop, Vec3 feet, double radius, Vec3 *step) {
    static const double LONGEST_PUSH = 0.1; // too short to take the body through a wall
    int percent = prop->kind == PROP_LAMP ? LAMP_POST_PERCENT : TRUNK_PERCENT;
    double reach = radius + prop->radius * percent / 1e4;
    Vec3 away = {feet.x + step->x - prop->x / 100.0, 0, feet.z + step->z - prop->z / 100.0};
    double gap = vec3_dot(away, away) < reach * reach ? vec3_length(away) : reach;
    if (gap < reach && feet.y < prop->height / 200.0) {
        Vec3 outwards = gap > 0 ? vec3_scale(away, 1 / gap) : (Vec3){1, 0, 0};
        *step = vec3_add(*step, vec3_scale(outwards, min_real(reach - gap, LONGEST_PUSH)));
    }
}

static int tile_at(double metres, int cells) {
    return (int)clamp_real(floor(metres / (TILE_CELLS * CELL_METRES)), 0, tiles_across(cells) - 1);
}

bool posts_deflect(Posts *posts, City *city, Vec3 feet, double radius, Vec3 *step) {
    enum { REACH = 2 };
    const CityOptions *options = city_options(city);
    for (int z = tile_at(feet.z - REACH, options->depth);
         z <= tile_at(feet.z + REACH, options->depth); z++) {
        for (int x = tile_at(feet.x - REACH, options->width);
             x <= tile_at(feet.x + REACH, options->width); x++) {
            const PropList *props = props_of(posts, city, x, z);
            if (!props) {
                return false;
            }
            Vec3 corner = vec3_scale((Vec3){x, 0, z}, TILE_CELLS * CELL_METRES);
            corner.y = terrain_height(city_terrain(city), (PointXZ){feet.x, feet.z});
            for (size_t i = 0; i < props->count; i++) {
                deflect(&props->items[i], vec3_sub(feet, corner), radius, step);
            }
        }
    }
    return true;
}

void posts_free(Posts *posts) {
    for (size_t i = 0; i < COUNT_OF(posts->tiles); i++) {
        array_free(&posts->tiles[i].props);
    }
    *posts = (Posts){0};
}
