#include "layout/district_group.h"

#include <string.h>

// Districts are handed out in runs of about this many cells.
enum { RUN_CELLS = 1 << 17 };

// The districts that reach a tile along one axis. Only the first can start in an earlier tile.
typedef struct Reach {
    int first, last;
    int first_tile;
} Reach;

typedef struct TileJob {
    CitySource *source;
    DistrictPlacer place;
    int x, z;
    Reach along_x, along_z;
    const DistrictGroup
        *groups[2][2]; // by whether a district is not the first along z, and along x
} TileJob;

static Reach districts_reaching(DistrictGrid grid, int tile, int city_cells) {
    int first = (tile * TILE_CELLS + grid.pitch - grid.side) / grid.pitch;
    int last = (min_int((tile + 1) * TILE_CELLS, city_cells) - 1) / grid.pitch;
    return (Reach){first, last, first * grid.pitch / TILE_CELLS};
}

// The first pass skips groups that other threads are busy with, so that the work is shared.
static bool gather_groups(TileJob *job) {
    int columns = min_int(job->along_x.last - job->along_x.first + 1, 2);
    int rows = min_int(job->along_z.last - job->along_z.first + 1, 2);
    for (int wait = 0; wait <= 1; wait++) {
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                GroupRequest request = {job->source, job->place,
                                        column ? job->x : job->along_x.first_tile,
                                        row ? job->z : job->along_z.first_tile};
                job->groups[row][column] = district_group_get(request, wait);
                if (!job->groups[row][column] && wait) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool districts_tile_lots(CitySource *source, DistrictPlacer place, int tile_x, int tile_z,
                         LotList *lots) {
    if (!districts_have_lots(&source->options)) {
        return true;
    }
    DistrictGrid grid = district_grid(&source->options);
    TileJob job = {source,
                   place,
                   tile_x,
                   tile_z,
                   .along_x = districts_reaching(grid, tile_x, source->options.width),
                   .along_z = districts_reaching(grid, tile_z, source->options.depth)};
    if (!gather_groups(&job)) {
        return false;
    }
    for (int j = job.along_z.first; j <= job.along_z.last; j++) {
        for (int i = job.along_x.first; i <= job.along_x.last; i++) {
            const DistrictGroup *group = job.groups[j > job.along_z.first][i > job.along_x.first];
            LotSpan span = district_group_lots(group, i, j, tile_x, tile_z);
            size_t count = (size_t)(span.end - span.begin);
            if (!array_reserve(lots, count + 1)) {
                return false;
            }
            memcpy(lots->items + lots->count, span.begin, count * sizeof *span.begin);
            lots->count += count;
        }
    }
    return true;
}

LotRuns districts_plan_runs(const CitySource *source, CellRect region) {
    if (!districts_have_lots(&source->options)) {
        return (LotRuns){0};
    }
    DistrictGrid grid = district_grid(&source->options);
    LotRuns runs = {.first_column = region.x / grid.pitch,
                    .first_row = region.z / grid.pitch,
                    .units_a_run = (size_t)max_int(RUN_CELLS / grid.side / grid.side, 1),
                    .bytes_a_run = district_bytes(&source->options)};
    runs.columns = (region.x + region.width - 1) / grid.pitch - runs.first_column + 1;
    int rows = (region.z + region.depth - 1) / grid.pitch - runs.first_row + 1;
    runs.units = (size_t)runs.columns * (size_t)rows;
    runs.count = (runs.units + runs.units_a_run - 1) / runs.units_a_run;
    return runs;
}

bool districts_run_lots(const CitySource *source, DistrictPlacer place, const LotRuns *runs,
                        size_t index, LotList *lots) {
    size_t first = index * runs->units_a_run, columns = (size_t)runs->columns;
    for (size_t n = first; n < first + runs->units_a_run && n < runs->units; n++) {
        if (!place(&source->options, runs->first_column + (int)(n % columns),
                   runs->first_row + (int)(n / columns), lots)) {
            return false;
        }
    }
    return true;
}

StreetGrid districts_street_grid(const CitySource *source) {
    const CityOptions *options = &source->options;
    bool districts = options->district > 0;
    return (StreetGrid){
        .width = options->width * CELL_METRES,
        .depth = options->depth * CELL_METRES,
        .district = (districts ? options->district : MAX_DISTRICT_CELLS) * CELL_METRES,
        .avenue = districts ? options->avenue * CELL_METRES : 0,
    };
}
