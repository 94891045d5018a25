#include "base/sample_polygons.h"

#include "base/convex.h"
#include "base/hash.h"
#include "base/numbers.h"

typedef struct SamplePen {
    SamplePolygon *sample;
    Rotation turn;
    uint64_t seed, draws;
    uint32_t count;
} SamplePen;

static int draw(SamplePen *pen, int min, int max) {
    return pick(mix(pen->seed, pen->draws++), min, max);
}

static void put(SamplePen *pen, double x, double z) {
    PointXZ point = rotated(pen->turn, (PointXZ){x, z});
    pen->sample->points[pen->count++] = (PointCm){(int)lround(point.x) + SAMPLE_SIDE_CM / 2,
                                                  (int)lround(point.z) + SAMPLE_SIDE_CM / 2};
}

static void end_ring(SamplePen *pen) {
    pen->sample->ring_ends[pen->sample->polygon.ring_count++] = pen->count;
}

static void put_rectangle(SamplePen *pen, int half_width, int half_depth) {
    put(pen, -half_width, half_depth);
    put(pen, half_width, half_depth);
    put(pen, half_width, -half_depth);
    put(pen, -half_width, -half_depth);
    end_ring(pen);
}

// `way` is 1 for anticlockwise.
static void put_star(SamplePen *pen, PointXZ centre, int corners, int least, int most, int way) {
    for (int i = 0; i < corners; i++) {
        PointXZ spoke = rotated(rotation_of(way * 360.0 * i / corners), (PointXZ){1, 0});
        PointXZ point = xz_step(centre, spoke, draw(pen, least, most));
        put(pen, point.x, point.z);
    }
    end_ring(pen);
}

static void put_winged(SamplePen *pen) {
    int x = 2000, depth = draw(pen, 600, 2400);
    put(pen, x, 800);
    for (int steps = draw(pen, 2, 5); steps > 0; steps--) {
        put(pen, x, 800 - depth);
        x -= draw(pen, 250, 900);
        put(pen, x, 800 - depth);
        depth = draw(pen, 0, 2) ? draw(pen, 600, 2400) : depth + draw(pen, 5, 60);
    }
    put(pen, x, 800);
    end_ring(pen);
}

static void put_courtyard(SamplePen *pen) {
    int holes = draw(pen, 1, 3), half_width = 900 * holes + draw(pen, 0, 400);
    put_rectangle(pen, half_width, draw(pen, 900, 1800));
    for (int hole = 0; hole < holes; hole++) {
        PointXZ centre = {1800 * hole - 900 * (holes - 1), draw(pen, -100, 100)};
        put_star(pen, centre, draw(pen, 3, 9), 200, 750, -1);
    }
}

// One hole has a corner on the outer ring's, one on its edge, and a third on the second's.
static void put_touching(SamplePen *pen) {
    pen->turn = rotation_of(90 * draw(pen, 0, 3));
    put_rectangle(pen, 2000, 1500);
    put(pen, -2000, -1500);
    put(pen, -1000, draw(pen, -1300, -900));
    put(pen, draw(pen, -1800, -1400), -500);
    end_ring(pen);
    int x = draw(pen, -500, 500);
    put(pen, x, 1500);
    put(pen, x - 400, 500);
    put(pen, x + 400, 600);
    end_ring(pen);
    put(pen, x + 400, 600);
    put(pen, x + draw(pen, 0, 600), -400);
    put(pen, x + 1100, draw(pen, -300, 900));
    end_ring(pen);
}

static void put_sliver(SamplePen *pen) {
    int half_length = draw(pen, 100, 2500);
    put(pen, -half_length, 0);
    put(pen, half_length, 0);
    put(pen, draw(pen, 0, half_length), -draw(pen, 3, 60));
    if (draw(pen, 0, 1)) {
        put(pen, -half_length, -draw(pen, 3, 60));
    }
    end_ring(pen);
}

void sample_polygon(SampleKind kind, uint64_t seed, SamplePolygon *sample) {
    sample->polygon = (Polygon){sample->points, sample->ring_ends, 0};
    SamplePen pen = {.sample = sample, .seed = mix(seed, kind)};
    pen.turn = rotation_of(draw(&pen, 0, 3599) / 10.0);
    int size = draw(&pen, 300, 2000);
    switch (kind) {
    case SAMPLE_RECTANGLE:
        put_rectangle(&pen, size, draw(&pen, 150, 800));
        break;
    case SAMPLE_WINGED:
        put_winged(&pen);
        break;
    case SAMPLE_COURTYARD:
        put_courtyard(&pen);
        break;
    case SAMPLE_ROUND:
        put_star(&pen, (PointXZ){0, 0}, draw(&pen, 6, 70), size, size, 1);
        break;
    case SAMPLE_STAR:
        put_star(&pen, (PointXZ){0, 0}, draw(&pen, 5, 40), 200, 2 * size, 1);
        break;
    case SAMPLE_SLIVER:
        put_sliver(&pen);
        break;
    case SAMPLE_TOUCHING:
        put_touching(&pen);
        break;
    default:
        for (int corners = draw(&pen, 4, 30); corners > 0; corners--) {
            int x = draw(&pen, -4, 4) * 500;
            put(&pen, x, draw(&pen, -4, 4) * 500);
        }
        end_ring(&pen);
        put_star(&pen, (PointXZ){0, 0}, draw(&pen, 3, 9), 0, 2500, -1);
    }
}
