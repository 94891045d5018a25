// What parks, fields and rivers leave of a metro's avenues, and the bridges.
#include "layout/metro/answers.h"

#include "layout/metro/blocks.h"
#include "layout/metro/landscape.h"

typedef struct RoadSurvey {
    Metro metro;
    RoadList *roads;
} RoadSurvey;

static bool add_stretch(RoadSurvey *survey, AvenueStretch stretch, bool in_town) {
    Road road = avenue_road(stretch);
    road.rank = in_town ? road.rank : QUIET_ROAD;
    return stretch.to <= stretch.from || array_push(survey->roads, road);
}

// An avenue along x ends before a river's own road.
static bool add_dry_parts(RoadSurvey *survey, AvenueStretch stretch, bool in_town) {
    enum { STEP = KNOT_CELLS * CELL_METRES };
    const Metro *metro = &survey->metro;
    int river = river_near(metro, (int)stretch.middle / CELL_METRES);
    double reach = river_corridor_cm(metro) / 100.0 + stretch.width / 2;
    AvenueStretch dry = stretch;
    for (int x = max_int((int)stretch.from, 0); metro->river_half > 0 && x < stretch.to;
         x += STEP) {
        Range middles = river_middles_cm(metro, river, x * 100, (x + STEP) * 100);
        if (stretch.middle > middles.min / 100.0 - reach &&
            stretch.middle < middles.max / 100.0 + reach) {
            dry.to = x;
            if (!add_stretch(survey, dry, in_town)) {
                return false;
            }
            dry.from = x + STEP;
        }
    }
    dry.to = stretch.to;
    return add_stretch(survey, dry, in_town);
}

static Vec3 on_deck(const Metro *metro, Vec3 point, double river_z) {
    int height = bridge_height_cm(metro, (int)lround((point.z - river_z) * 100));
    point.y = height > 0 ? height / 100.0 : point.y;
    return point;
}

// An avenue along z narrows well before a bridge, and then follows the deck in short steps.
static bool add_over_river(RoadSurvey *survey, AvenueStretch stretch, bool in_town) {
    enum { APPROACH = 40, STEP = 4 };
    const Metro *metro = &survey->metro;
    int river = river_near(metro, (int)(stretch.from + stretch.to) / 2 / CELL_METRES);
    double middle = river_middle_cm(metro, river, (int)(stretch.middle * 100)) / 100.0;
    double span = (metro->river_half + PROMENADE_CELLS) * CELL_METRES;
    if (metro->river_half == 0 || stretch.to < middle - span - APPROACH ||
        stretch.from > middle + span + APPROACH) {
        return add_stretch(survey, stretch, in_town);
    }
    stretch.width = min_real(stretch.width, bridge_roadway(metro));
    AvenueStretch part = stretch;
    for (int n = 0; part.from < stretch.to; n++) {
        double mark = middle - span + n * STEP;
        part.to = mark < middle + span + STEP ? min_real(mark, stretch.to) : stretch.to;
        if (part.to > part.from) {
            if (!add_stretch(survey, part, in_town)) {
                return false;
            }
            Road *road = &survey->roads->items[survey->roads->count - 1];
            road->from = on_deck(metro, road->from, middle);
            road->to = on_deck(metro, road->to, middle);
            part.from = part.to;
        }
    }
    return true;
}

// Between the grounds of a district and of the next along x, in metres.
static double gap_along_x(const Metro *metro, const District *district) {
    int end = district->ground.x + district->ground.width;
    int next = district->cells.x + district->cells.width + metro->options->avenue;
    if (next < metro->options->width) {
        next = metro_district(metro, district->i + 1, district->j).ground.x;
    }
    return (next - end) * CELL_METRES;
}

static bool add_avenue(void *context, int i, int j, AvenueStretch stretch) {
    RoadSurvey *survey = context;
    const Metro *metro = &survey->metro;
    District district = metro_district(metro, i, j);
    if (!stretch.along_z) {
        return district.ground.depth > district.cells.depth || add_dry_parts(survey, stretch, true);
    }
    double gap = gap_along_x(metro, &district);
    bool in_town = gap >= stretch.width;
    if (j > 0) { // fields may reach into the junction where this begins
        District before = metro_district(metro, i, j - 1);
        double lane = gap_along_x(metro, &before);
        gap = lane > 0 ? min_real(gap, lane) : gap;
    }
    stretch.width = gap;
    return add_over_river(survey, stretch, in_town);
}

bool metro_roads(const CitySource *source, CellRect cells, RoadList *roads) {
    RoadSurvey survey = {metro_of(&source->options), roads};
    return visit_avenues(&source->options, cells, add_avenue, &survey);
}
