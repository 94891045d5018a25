// What a frame asks the stream for.
#pragma once

#include "frame/mesh_data.h"
#include "mesh/ground.h"
#include "mesh/pieces.h"

typedef enum OrderKind {
    ORDER_BUILDINGS,  // one building or a chunk of them, kept as the batch mode says
    ORDER_TILE_BOXES, // all of a tile's buildings as boxes, a part each
    ORDER_GROUND,
} OrderKind;

typedef struct Member {
    const Building *building;
    MeshOptions options;
} Member;

typedef struct Order {
    OrderKind kind;
    int tile_x, tile_z;
    union {
        struct {
            Batch batch;
            size_t first_member, member_count;
        } buildings;
        struct {
            const Tile *tile;
            int storey_limit;
        } boxes;
        GroundDetail ground;
    };
    bool urgent; // built even when the time budget is spent
    MeshId mesh; // the answer; none if it was left for a later frame
} Order;

// Nearest first.
typedef struct OrderBook {
    ARRAY(Order) orders;
    ARRAY(Member) members;
} OrderBook;

// Equal for two orders of one city exactly when they give the same mesh.
uint64_t order_key(const OrderBook *book, const Order *order, const City *city);

// About the bytes that the mesh will take in the driver.
size_t order_estimate(const OrderBook *book, const Order *order);
size_t building_estimate(const Building *building, const MeshOptions *options, Batch batch);

// One worker's memory and running times.
typedef struct Workbench {
    Plan plan;
    double plan_ms, mesh_ms;
} Workbench;

// Replaces the contents of `data`. False when memory runs out. Any thread.
bool order_build(const OrderBook *book, const Order *order, City *city, Workbench *bench,
                 MeshData *data);
