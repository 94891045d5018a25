#include "map/elevation/mosaic.h"

#include "map/reader/sieve.h"

enum { LATTICE_POSTS = 16, MAX_WINDOW_SAMPLES = 6000000 };

static const float FULL = 0.999F, LEAST = 0.5F; // weights; a raster's very edge has a half

static size_t post_count(const HeightGrid *grid) {
    return (size_t)grid->columns * (size_t)grid->rows;
}

bool mosaic_init(Mosaic *mosaic, HeightGrid *grid) {
    size_t posts = post_count(grid);
    *mosaic = (Mosaic){grid,
                       calloc(posts, sizeof(float)),
                       calloc(posts, sizeof(float)),
                       calloc(posts, sizeof(bool)),
                       .lattice_columns = (grid->columns - 1) / LATTICE_POSTS + 2,
                       .lattice_rows = (grid->rows - 1) / LATTICE_POSTS + 2};
    mosaic->lattice =
        calloc((size_t)mosaic->lattice_columns * (size_t)mosaic->lattice_rows, sizeof(LonLat));
    for (size_t i = 0; i < posts; i++) {
        grid->heights[i] = NAN;
    }
    return mosaic->sums && mosaic->weights && mosaic->within && mosaic->lattice;
}

void mosaic_free(Mosaic *mosaic) {
    free(mosaic->sums);
    free(mosaic->weights);
    free(mosaic->within);
    free(mosaic->lattice);
}

// Whether its coordinates are degrees too.
static bool is_geographic(const Projection *projection, const Crs *crs) {
    LonLat centre = projection->centre, own = centre;
    crs_convert(crs, PJ_INV, &own, 1);
    return fabs(own.lat - centre.lat) < 0.1 && fabs(remainder(own.lon - centre.lon, 360)) < 0.1;
}

// Longitudes run on past the 180th meridian.
static void to_crs(const Projection *projection, const Crs *crs, LonLat *points, size_t count) {
    crs_convert(crs, PJ_INV, points, count);
    for (size_t i = is_geographic(projection, crs) ? 0 : count; i < count; i++) {
        points[i].lon = unwrap_longitude(points[i].lon, projection->centre.lon);
    }
}

void mosaic_set_crs(Mosaic *mosaic, const Projection *projection, const Crs *crs) {
    const HeightGrid *grid = mosaic->grid;
    double step = grid->step * LATTICE_POSTS;
    size_t count = 0;
    for (int j = 0; j < mosaic->lattice_rows; j++) {
        for (int i = 0; i < mosaic->lattice_columns; i++) {
            mosaic->lattice[count++] =
                unproject(projection, (PointXZ){grid->x + i * step, grid->z + j * step});
        }
    }
    to_crs(projection, crs, mosaic->lattice, count);
}

// x is the column, and z the row.
static PointXZ pixel_at(const RasterFit *fit, LonLat point) {
    const double *m = fit->to_pixel;
    return (PointXZ){m[0] + m[1] * point.lon + m[2] * point.lat,
                     m[3] + m[4] * point.lon + m[5] * point.lat};
}

bool raster_fit(RasterFit *fit, const Raster *raster, const Projection *projection,
                const Crs *crs) {
    enum { APART = 100 }; // metres
    const double *m = raster->place;
    double x = m[0], y = m[3], area = m[1] * m[5] - m[2] * m[4];
    if (is_geographic(projection, crs)) {
        double middle = x + m[1] * raster->size[0] / 2;
        x += unwrap_longitude(middle, projection->centre.lon) - middle;
    }
    *fit = (RasterFit){{(m[2] * y - m[5] * x) / area, m[5] / area, -m[2] / area,
                        (m[4] * x - m[1] * y) / area, -m[4] / area, m[1] / area},
                       0};
    PointXZ centre = projection->offset;
    LonLat points[] = {projection->centre,
                       unproject(projection, (PointXZ){centre.x + APART, centre.z}),
                       unproject(projection, (PointXZ){centre.x, centre.z + APART})};
    to_crs(projection, crs, points, COUNT_OF(points));
    PointXZ a = pixel_at(fit, points[0]), b = pixel_at(fit, points[1]),
            c = pixel_at(fit, points[2]);
    fit->pixel_metres = APART / sqrt(fabs((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x)));
    return fit->pixel_metres > 1e-3 && fit->pixel_metres < 1e6;
}

// A square of the lattice, in a raster's pixels.
typedef struct LatticeCell {
    PointXZ corners[4], low, high;
} LatticeCell;

// False if it misses the raster.
static bool find_cell(const Mosaic *mosaic, const Raster *raster, const RasterFit *fit, int i,
                      int j, LatticeCell *cell) {
    cell->low = (PointXZ){INFINITY, INFINITY};
    cell->high = (PointXZ){-INFINITY, -INFINITY};
    for (int k = 0; k < 4; k++) {
        PointXZ at =
            pixel_at(fit, mosaic->lattice[(j + k / 2) * mosaic->lattice_columns + i + k % 2]);
        if (!isfinite(at.x + at.z)) {
            return false;
        }
        cell->corners[k] = at;
        cell->low = (PointXZ){min_real(cell->low.x, at.x), min_real(cell->low.z, at.z)};
        cell->high = (PointXZ){max_real(cell->high.x, at.x), max_real(cell->high.z, at.z)};
    }
    return cell->high.x > -1 && cell->high.z > -1 && cell->low.x < raster->size[0] &&
           cell->low.z < raster->size[1];
}

RasterWindow mosaic_window(const Mosaic *mosaic, const Raster *raster, const RasterFit *fit,
                           int samples) {
    RasterWindow window = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, .budget = INFINITY};
    for (int j = 0; j + 1 < mosaic->lattice_rows; j++) {
        for (int i = 0; i + 1 < mosaic->lattice_columns; i++) {
            LatticeCell cell;
            if (find_cell(mosaic, raster, fit, i, j, &cell)) {
                window.low[0] = clamp_real(cell.low.x, 0, window.low[0]);
                window.low[1] = clamp_real(cell.low.z, 0, window.low[1]);
                window.high[0] = clamp_real(cell.high.x, window.high[0], raster->size[0]);
                window.high[1] = clamp_real(cell.high.z, window.high[1], raster->size[1]);
            }
        }
    }
    if (window.low[0] < INFINITY) {
        double pixels = (window.high[0] - window.low[0] + 2) * (window.high[1] - window.low[1] + 2);
        window.stride = (int)clamp_real(mosaic->grid->step / fit->pixel_metres / samples,
                                        ceil(sqrt(pixels / MAX_WINDOW_SAMPLES)), MAX_RASTER_SIDE);
    }
    return window;
}

typedef struct Between {
    int samples[2];
    double shares[2]; // they fade over the pixel beyond each edge, where a neighbour's take over
} Between;

static Between locate(const RasterSpan *span, int size, double pixel) {
    double inside = clamp_real(min_real(pixel + 1, size - pixel), 0, 1);
    double own = clamp_real((pixel + 0.5) / span->scale - 0.5, span->first, span->last);
    int before = (int)((own - span->first) / span->stride),
        after = min_int(before + 1, span->count - 1);
    int from = span_pixel(span, before), to = span_pixel(span, after);
    double share = to > from ? (own - from) / (to - from) : 0;
    return (Between){{before, after}, {inside * (1 - share), inside * share}};
}

static void add_post(Mosaic *mosaic, size_t post, const Raster *raster, const RasterWindow *window,
                     PointXZ pixel) {
    Between x = locate(&window->x, raster->size[0], pixel.x),
            y = locate(&window->y, raster->size[1], pixel.z);
    double sum = 0, weight = 0;
    for (int k = 0; k < 4; k++) {
        float height = window->heights[(size_t)y.samples[k / 2] * (size_t)window->x.count +
                                       (size_t)x.samples[k % 2]];
        double share = isnan(height) ? 0 : y.shares[k / 2] * x.shares[k % 2];
        sum += share > 0 ? share * height : 0;
        weight += share;
    }
    mosaic->within[post] |= (x.shares[0] + x.shares[1]) * (y.shares[0] + y.shares[1]) >= LEAST;
    bool alone = weight >= FULL; // where tiles overlap, as SRTM's do by a row
    mosaic->sums[post] = (float)sum + (alone ? 0 : mosaic->sums[post]);
    mosaic->weights[post] = (float)weight + (alone ? 0 : mosaic->weights[post]);
}

static PointXZ between(PointXZ a, PointXZ b, int step) {
    double share = (double)step / LATTICE_POSTS;
    return (PointXZ){lerp(a.x, b.x, share), lerp(a.z, b.z, share)};
}

void mosaic_add(Mosaic *mosaic, const Raster *raster, const RasterFit *fit,
                const RasterWindow *window) {
    const HeightGrid *grid = mosaic->grid;
    int across = mosaic->lattice_columns - 1;
    for (int n = 0; window->heights && n < across * (mosaic->lattice_rows - 1); n++) {
        LatticeCell cell;
        int column = n % across * LATTICE_POSTS, row = n / across * LATTICE_POSTS;
        bool meets = find_cell(mosaic, raster, fit, n % across, n / across, &cell);
        for (int j = 0; meets && j < min_int(LATTICE_POSTS, grid->rows - row); j++) {
            PointXZ west = between(cell.corners[0], cell.corners[2], j);
            PointXZ east = between(cell.corners[1], cell.corners[3], j);
            size_t first = (size_t)(row + j) * (size_t)grid->columns + (size_t)column;
            for (int i = 0; i < min_int(LATTICE_POSTS, grid->columns - column); i++) {
                if (mosaic->weights[first + (size_t)i] < FULL) {
                    add_post(mosaic, first + (size_t)i, raster, window, between(west, east, i));
                }
            }
        }
    }
}

// Gives the posts next to those of the last ring the mean of their lifts, somewhat less each time.
static void spread_ring(const HeightGrid *grid, float *lifts, int ring, int rings,
                        uint8_t *reached) {
    const int steps[] = {-1, 1, -grid->columns, grid->columns};
    for (int j = 1; j + 1 < grid->rows; j++) {
        for (int post = j * grid->columns + 1; post + 1 < (j + 1) * grid->columns; post++) {
            float sum = 0, count = 0;
            for (size_t k = 0; !reached[post] && k < COUNT_OF(steps); k++) {
                bool last = reached[post + steps[k]] == ring;
                sum += last ? lifts[post + steps[k]] : 0;
                count += last ? 1 : 0;
            }
            if (count > 0) {
                lifts[post] = sum / count * (float)(rings - ring) / (float)(rings - ring + 1);
                reached[post] = (uint8_t)(ring + 1);
            }
        }
    }
}

bool mosaic_lay(Mosaic *mosaic, double pixel_metres) {
    enum { LEAST_BLEND_METRES = 120, MOST_RINGS = 32 };
    HeightGrid *grid = mosaic->grid;
    size_t posts = post_count(grid);
    float *layer = mosaic->sums, *lifts = mosaic->weights;
    uint8_t *reached = calloc(posts, 1);
    if (!reached) {
        return false;
    }
    size_t shared = 0, fresh = 0;
    for (size_t i = 0; i < posts; i++) {
        layer[i] = mosaic->weights[i] >= LEAST ? layer[i] / mosaic->weights[i] : NAN;
        bool both = !isnan(grid->heights[i] - layer[i]);
        reached[i] = both;
        lifts[i] = reached[i] ? grid->heights[i] - layer[i] : 0;
        shared += reached[i];
        fresh += !reached[i] && !isnan(layer[i]);
    }
    int rings =
        (int)min_real(max_real(2 * pixel_metres, LEAST_BLEND_METRES) / grid->step, MOST_RINGS);
    for (int ring = 1; shared > 0 && fresh > 0 && ring < rings; ring++) {
        spread_ring(grid, lifts, ring, rings, reached);
    }
    for (size_t i = 0; i < posts; i++) {
        grid->heights[i] = isnan(grid->heights[i]) ? layer[i] + lifts[i] : grid->heights[i];
        layer[i] = lifts[i] = 0;
    }
    free(reached);
    return true;
}
