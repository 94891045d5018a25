// A metro's lots are whole blocks, each with a street round it and many buildings on it.
//
// A district's rules give its lots a row at a time, with one depth to a row and widths that fill
// it. First fit then has just one place for each, so any block is found without the others.
#pragma once

#include "layout/metro/shape.h"

typedef enum DistrictUse {
    DISTRICT_TOWN,
    DISTRICT_PARK,    // part of a park of four districts
    DISTRICT_COUNTRY, // fields and woods, with no streets
} DistrictUse;

typedef struct District {
    int i, j;
    CellRect cells;
    CellRect ground; // its cells, and as much of the avenues as it has grown over
    DistrictUse use;
    int road;          // between its lots, and round them
    int columns, rows; // of lots; none if it is too small for one
    int jitter;        // how far a street may lie from its even place
    bool staggered;    // each row has cross streets of its own
    uint64_t random;
} District;

District metro_district(const Metro *metro, int i, int j);

typedef struct CityBlock {
    CellRect lot;
    CellRect ground; // with its verges along the avenues, and any street that a park has taken
    CellRect site;   // what may be built on: inside its pavement, and clear of the river
    Zone zone;
    int landmark;    // which of its centre's it holds, or NO_LANDMARK
    bool square;     // it has a church or a hall, and nothing else
    bool by_river;   // the river or its roads cut into its ground
    bool sloping;    // so that no water can lie on it
    uint8_t palette; // the same throughout a quarter
    uint64_t random;
} CityBlock;

enum { NO_LANDMARK = -1 };

// Where first fit puts it.
CellRect district_lot(const District *district, int column, int row);

CityBlock district_block(const Metro *metro, const District *district, int column, int row);

// Visits the blocks whose ground may overlap some cells of the city, until the visitor is false.
typedef bool (*BlockVisitor)(void *context, const District *district, const CityBlock *block);
bool metro_visit_blocks(const Metro *metro, CellRect cells, BlockVisitor visit, void *context);

static inline CityCell rect_middle(CellRect rect) {
    return (CityCell){rect.x + rect.width / 2, rect.z + rect.depth / 2};
}

static inline bool rect_holds(CellRect rect, CityCell cell) {
    return rects_overlap(rect, (CellRect){cell.x, cell.z, 1, 1});
}

// Part of a rectangle, as it is seen from one side: u runs along that side and v away from it.
typedef struct FrontSpan {
    int u0, u1, v0, v1;
} FrontSpan;

CellRect rect_from_front(CellRect rect, Facing front, FrontSpan span);

static inline int front_length(CellRect rect, Facing front) {
    return front >= FACING_POS_Z ? rect.width : rect.depth;
}

static inline int front_depth(CellRect rect, Facing front) {
    return front >= FACING_POS_Z ? rect.depth : rect.width;
}
