#include "map/reader/sieve.h"

#include "base/numbers.h"

enum { BLOCK_IDS = 1 << 12, OUTCODE_BITS = 4 };

void degree_box_extend(DegreeBox *box, LonLat point) {
    box->min = (LonLat){min_real(box->min.lon, point.lon), min_real(box->min.lat, point.lat)};
    box->max = (LonLat){max_real(box->max.lon, point.lon), max_real(box->max.lat, point.lat)};
}

double unwrap_longitude(double lon, double near) {
    return fabs(lon - near) <= 180 ? lon : near + remainder(lon - near, 360);
}

Sieve sieve_for(const MapOptions *options) {
    // A building reaches beyond its centre, and the frame's sides are not meridians and parallels.
    static const double MARGIN_METRES = MAP_MARGIN_METRES + 1000, SLACK = 1.2;
    static const double DEGREE_METRES = 110500;
    const MapBbox *bbox = &options->bbox;
    const MapFrame *frame = &options->frame;
    DegreeBox box = {{bbox->west, bbox->south},
                     {bbox->east + (bbox->east < bbox->west ? 360 : 0), bbox->north}};
    Projection plane = frame_projection(frame);
    for (int corner = 0; frame->width > 0 && corner < 4; corner++) {
        LonLat place = unproject(&plane, (PointXZ){(corner & 1) * frame->width * CELL_METRES,
                                                   (corner >> 1) * frame->depth * CELL_METRES});
        degree_box_extend(&box, (LonLat){unwrap_longitude(place.lon, box.min.lon), place.lat});
    }
    LonLat middle = {(box.min.lon + box.max.lon) / 2, (box.min.lat + box.max.lat) / 2};
    double margin = MARGIN_METRES / DEGREE_METRES;
    double north = SLACK * (box.max.lat - middle.lat) + margin;
    double narrowest = cos(radians(min_real(fabs(middle.lat) + north, 90)));
    double east = SLACK * (box.max.lon - middle.lon) + margin / narrowest;
    return (Sieve){bbox->given, middle, {east, north}, NOWHERE};
}

unsigned sieve_outcode(Sieve *sieve, LonLat point) {
    degree_box_extend(&sieve->seen, point);
    double east = unwrap_longitude(point.lon, sieve->middle.lon) - sieve->middle.lon;
    double north = point.lat - sieve->middle.lat;
    return (east < -sieve->half.lon ? 1U : 0) | (east > sieve->half.lon ? 2U : 0) |
           (north < -sieve->half.lat ? 4U : 0) | (north > sieve->half.lat ? 8U : 0);
}

bool outcodes_add(Outcodes *codes, int64_t id, unsigned outcode) {
    size_t runs = codes->runs.count, blocks = codes->blocks.count;
    codes->last_id = id;
    if (runs > 0 && (codes->runs.items[runs - 1] & ALL_SIDES) == outcode) {
        return true;
    }
    bool fits = blocks > 0 && id - codes->blocks.items[blocks - 1].start < BLOCK_IDS;
    int64_t offset = fits ? id - codes->blocks.items[blocks - 1].start : 0;
    return (fits || array_push(&codes->blocks, (OutcodeBlock){id, runs})) &&
           array_push(&codes->runs, (uint16_t)(offset << OUTCODE_BITS | outcode));
}

typedef struct OutcodeRun {
    int64_t start, end; // ids
    unsigned outcode;
} OutcodeRun;

static OutcodeRun find_run(const Outcodes *codes, int64_t id) {
    const OutcodeBlock *blocks = codes->blocks.items;
    size_t count = codes->blocks.count, block = 0;
    if (count == 0 || id < blocks[0].start) {
        return (OutcodeRun){id, id, 0};
    }
    for (size_t end = count; block + 1 < end;) {
        size_t middle = (block + end) / 2;
        *(blocks[middle].start <= id ? &block : &end) = middle;
    }
    const uint16_t *runs = codes->runs.items;
    bool last = block + 1 == count;
    size_t run = blocks[block].first_run;
    size_t runs_end = last ? codes->runs.count : blocks[block + 1].first_run;
    int64_t start = blocks[block].start, next_block = last ? INT64_MAX : blocks[block + 1].start;
    for (size_t end = runs_end; run + 1 < end;) {
        size_t middle = (run + end) / 2;
        *(runs[middle] >> OUTCODE_BITS <= id - start ? &run : &end) = middle;
    }
    return (OutcodeRun){start + (runs[run] >> OUTCODE_BITS),
                        run + 1 < runs_end ? start + (runs[run + 1] >> OUTCODE_BITS) : next_block,
                        runs[run] & ALL_SIDES};
}

unsigned outcodes_shared(const Outcodes *codes, const int64_t *ids, size_t count) {
    unsigned shared = ALL_SIDES;
    OutcodeRun run = {0};
    for (size_t i = 0; i < count && shared; i++) {
        run = ids[i] >= run.start && ids[i] < run.end ? run : find_run(codes, ids[i]);
        shared &= run.outcode;
    }
    return shared;
}

void outcodes_free(Outcodes *codes) {
    array_free(&codes->blocks);
    array_free(&codes->runs);
}
