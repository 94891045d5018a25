#include "view/far_selection.h"

#include "view/land_selection.h"

// Buildings are averaged where a typical one is narrower than this many pixels. Multisampling
// averages smaller ones well by itself, and a mask has no shades to average into.
static const double SAMPLED_WIDTH = 1.5, MULTISAMPLED_WIDTH = 0.7, MASK_WIDTH = 0.2;

// Nothing is laid out where all the roofs of a tile share fewer pixels, or a tile is narrower.
static const double LAID_OUT_AREA = 4, LAID_OUT_WIDTH = 2.5;

// Nor this deep into the city and at a flatter angle than this: all of that is a thin strip along
// the horizon, and most of it is hidden. Zooming in widens the strip.
static const double HORIZON_DEPTH = 6500, MASK_HORIZON_DEPTH = 8500, HORIZON_SLOPE = 0.013;

// Nor where buildings are too narrow to sample, and a pixel's footprint is longer than this many
// of the source's finest summaries, which then tell all that the picture can hold.
static const double LAID_OUT_FOOTPRINT = 1.6;
enum { MOST_SUMMARY_TEXELS = 32 }; // along a side, before a sketch cuts them up

// The device's boxes keep within a budget, and the smallest on screen are averaged first. Any GPU
// can draw some number of triangles, so a small picture may spend more on each pixel.
static const double TRIANGLES_PER_PIXEL = 0.5, MOST_PER_PIXEL = 1.35, EASY_TRIANGLES = 1.1e6;
static const double BOXES_PER_BUILDING = 2.6, TRIANGLES_PER_BOX = 6, COVER_PER_TILE = 40;

static const double CANOPY_HEIGHTS = 2.2; // mean heights; taller buildings may be landmarks
static const double FEW_BUILDINGS = 16;   // too few to average

typedef enum Grain { GRAIN_SUMMARY, GRAIN_PATCH, GRAIN_BOXES } Grain;

struct FarCandidate {
    SelectedSquare node;
    SquareSummary summary;
    double pixel;         // metres, at its nearest point
    double slope;         // at which the eye looks down on its roofs
    double building_area; // the pixels for each of its buildings
    Grain grain;
    bool in_frustum, visible;
};

static double boxes_width(const DrawSettings *settings) {
    return settings->shade == SHADE_MASK               ? MASK_WIDTH
           : QUALITIES[settings->quality].multisampled ? MULTISAMPLED_WIDTH
                                                       : SAMPLED_WIDTH;
}

// How far the eye is above a square's ground, which is taken to slope towards it.
static double eye_over(const SelectionContext *context, const SelectedSquare *node) {
    const Bounds *all = &node->bounds;
    Bounds land = land_bounds(context->city, (PointXZ){all->min.x, all->min.z},
                              (PointXZ){all->max.x, all->max.z});
    double tilt = (land.max.y - land.min.y) / (all->max.x - all->min.x);
    return max_real(context->viewpoint->detail_eye.y - land.min.y, 0) + tilt * node->distance / 2;
}

static void judge(const SelectionContext *context, FarCandidate *far) {
    const Viewpoint *viewpoint = context->viewpoint;
    const BuiltUp *built = &far->summary.built;
    double roofs = max_real(CANOPY_HEIGHTS * built_height(built), GROUND_TOP);
    far->pixel = far->node.distance / viewpoint->cull_lens.focal;
    far->slope =
        min_real(max_real(eye_over(context, &far->node) - roofs, roofs) / far->node.distance, 1);
    double pixels_a_metre = far->slope / (far->pixel * far->pixel);
    far->building_area = far->summary.land * pixels_a_metre / max_real(built->count, 1);
    bool mask = viewpoint->settings->shade == SHADE_MASK; // no haze veils its skyline
    double depth = mask ? MASK_HORIZON_DEPTH : HORIZON_DEPTH;
    bool at_horizon = far->node.distance - context->city_distance > depth * context->zoom &&
                      far->slope * context->zoom < HORIZON_SLOPE;
    bool blurred =
        !mask && context->automatic && built_width(built) < SAMPLED_WIDTH * far->pixel &&
        far->pixel * context->sketch_parts > LAID_OUT_FOOTPRINT * TILE_METRES * far->slope;
    if (far->node.distance < context->ranges.ground) {
        far->grain = GRAIN_BOXES;
    } else if (at_horizon || blurred ||
               TILE_METRES * TILE_METRES * pixels_a_metre < LAID_OUT_AREA ||
               TILE_METRES < LAID_OUT_WIDTH * far->pixel) {
        far->grain = GRAIN_SUMMARY;
    } else {
        bool sampled = built_width(built) >= boxes_width(viewpoint->settings) * far->pixel;
        far->grain = sampled || !context->automatic ? GRAIN_BOXES : GRAIN_PATCH;
    }
}

static int power_of_two_near(double wanted, int most) {
    int power = 1;
    while (power < most && power * sqrt(2) < wanted) {
        power *= 2;
    }
    return power;
}

static int patch_texels(const FarCandidate *far, int most) {
    return power_of_two_near(far->node.square.side * TILE_METRES * sqrt(far->slope) / far->pixel,
                             most);
}

// Hidden squares are gathered too, so that occlusion culling cannot change what the others get.
static bool gather(FarSelection *far, const SelectionContext *context, TileSquare square) {
    if (!square_in_city(context->city, square)) {
        return true;
    }
    SelectedSquare node = select_square(context, square);
    bool in_frustum = frustum_touches(&context->frustum, &node.bounds);
    if (context->culls && !in_frustum) {
        return true;
    }
    bool leaf = is_far_leaf(context, &node);
    // A summary has so few texels that it can be much larger, which saves draws.
    if (node.distance >= context->ranges.boxes &&
        (leaf || square.side * TILE_METRES * context->zoom <= node.distance)) {
        FarCandidate candidate = {node, cached_summary(context->summaries, context->city, square),
                                  .in_frustum = in_frustum};
        judge(context, &candidate);
        if (leaf || (candidate.grain == GRAIN_SUMMARY &&
                     patch_texels(&candidate, MOST_PATCH_TEXELS) <= MOST_SUMMARY_TEXELS)) {
            candidate.visible = can_be_seen(context, &node.bounds);
            if (candidate.visible) {
                add_land_occluders(context, square);
            }
            return array_push(&far->candidates, candidate);
        }
    }
    for (int i = 0; !leaf && i < 4; i++) {
        if (!gather(far, context, square_quarter(square, i, context->viewpoint->detail_eye))) {
            return false;
        }
    }
    return true;
}

static double tiles_in(const FarCandidate *far) {
    return (double)far->summary.land / (TILE_METRES * TILE_METRES);
}

static size_t patch_bytes(int texels) {
    return (size_t)(texels * texels) * sizeof(FarTexel) * 4 / 3;
}

static size_t boxes_bytes(const BuiltUp *built) {
    return (size_t)(built->count * BOXES_PER_BUILDING * sizeof(FarBox));
}

static int larger_first(const void *a, const void *b) {
    const FarCandidate *first = *(FarCandidate *const *)a, *second = *(FarCandidate *const *)b;
    if (first->building_area != second->building_area) {
        return first->building_area > second->building_area ? -1 : 1;
    }
    return (first > second) - (first < second);
}

// Squares within the ground meshes' range keep their boxes, as a patch would cover those.
static bool can_coarsen(const SelectionContext *context, const FarCandidate *far) {
    return far->node.distance >= context->ranges.ground;
}

static void fit_triangles(const FarSelection *far, const SelectionContext *context) {
    const Lens *lens = &context->viewpoint->cull_lens;
    double pixels = (double)lens->width * lens->height;
    double left = clamp_real(EASY_TRIANGLES, TRIANGLES_PER_PIXEL * pixels, MOST_PER_PIXEL * pixels);
    for (size_t i = 0; i < far->by_size.count; i++) {
        FarCandidate *next = far->by_size.items[i];
        if (next->grain != GRAIN_BOXES) {
            continue;
        }
        double boxes = next->summary.built.count * BOXES_PER_BUILDING;
        left -=
            next->in_frustum * (boxes * TRIANGLES_PER_BOX + tiles_in(next) * COVER_PER_TILE * 2);
        next->grain = left < 0 && can_coarsen(context, next) ? GRAIN_PATCH : GRAIN_BOXES;
    }
}

static void fit_memory(FarSelection *far, const SelectionContext *context) {
    size_t bytes = 0;
    for (size_t i = 0; i < far->by_size.count; i++) {
        FarCandidate *next = far->by_size.items[i];
        const BuiltUp *built = &next->summary.built;
        if (!next->visible || next->grain == GRAIN_SUMMARY) {
            continue;
        }
        bytes += layout_bytes_of(built);
        bytes += next->grain == GRAIN_PATCH ? patch_bytes(patch_texels(next, MOST_PATCH_TEXELS))
                 : context->viewpoint->ray_casts ? 0
                                                 : boxes_bytes(built);
        if (bytes > context->viewpoint->max_far_bytes && can_coarsen(context, next)) {
            next->grain = GRAIN_SUMMARY;
            far->coarsened = true;
        }
    }
}

SeenSquare square_of_boxes(const SelectionContext *context, const SelectedSquare *node,
                           const BuiltUp *built) {
    return (SeenSquare){.far = {.square = node->square,
                                .form = FORM_BOXES,
                                .storey_limit = proxy_storey_limit(context->viewpoint),
                                .revision = city_square_revision(context->city, node->square)},
                        .bounds = node->bounds,
                        .cells = square_cells(city_options(context->city), node->square),
                        .mesh_bytes = boxes_bytes(built)};
}

static bool add_ray_tiles(FarSelection *far, const SelectionContext *context, TileSquare square) {
    if (!square_in_city(context->city, square)) {
        return true;
    }
    Bounds bounds = select_square(context, square).bounds;
    if (!can_be_seen(context, &bounds)) {
        return true;
    }
    if (square.side == 1) {
        RayTile tile = {.x = square.x, .z = square.z};
        tile.pixels =
            bounds_on_screen(&bounds, &context->viewpoint->lens, &tile.nearest, &tile.farthest);
        return pixel_rect_empty(tile.pixels) || array_push(&far->ray_tiles, tile);
    }
    for (int i = 0; i < 4; i++) {
        if (!add_ray_tiles(far, context,
                           square_quarter(square, i, context->viewpoint->detail_eye))) {
            return false;
        }
    }
    return true;
}

// At a grazing angle the buildings hide the ground between them, but not a river or a large park.
static bool ground_shows(const SelectionContext *context, const FarCandidate *far) {
    const SquareSummary *summary = &far->summary;
    double open = summary->land - summary->built.area;
    double walls = summary->built.volume / built_width(&summary->built);
    return context->draws_ground && far->node.distance >= context->ranges.ground &&
           (summary->water > 0 || summary->green > 0.3 ||
            walls * far->node.distance < 7 * open * eye_over(context, &far->node));
}

// The height in metres, of a few that suit the cache, up to which the near city hides a square.
static int hidden_top(const SelectionContext *context, const FarCandidate *far) {
    int hidden = 0;
    for (int top = 16; context->horizon && (float)top < far->summary.built.top; top *= 2) {
        Bounds low = far->node.bounds;
        low.max.y -= far->summary.built.top - (float)top;
        if (!horizon_hides(context->horizon, &low)) {
            break;
        }
        hidden = top;
    }
    return hidden;
}

static bool add_sampled(FarSelection *far, const SelectionContext *context,
                        const FarCandidate *candidate) {
    const BuiltUp *built = &candidate->summary.built;
    SeenSquare boxes = square_of_boxes(context, &candidate->node, built);
    boxes.finest = finest_part(candidate->pixel);
    SeenSquare ground = boxes;
    ground.far.form = FORM_COVER;
    ground.far.storey_limit = NO_STOREY_LIMIT;
    ground.mesh_bytes = (size_t)(tiles_in(candidate) * COVER_PER_TILE * sizeof(FarBox));
    boxes.far.landmark_top = hidden_top(context, candidate);
    if (boxes.far.landmark_top == 0 && ground_shows(context, candidate) &&
        !array_push(&far->squares, ground)) {
        return false;
    }
    if (!context->automatic || built->top <= 0) {
        return true;
    }
    return context->viewpoint->ray_casts ? add_ray_tiles(far, context, candidate->node.square)
                                         : array_push(&far->squares, boxes);
}

// Buildings that stand a pixel clear of the rest keep their boxes, and so the skyline its shape.
static int landmark_top(const FarCandidate *far) {
    const BuiltUp *built = &far->summary.built;
    double top = CANOPY_HEIGHTS * built_height(built) + exp2(round(log2(far->pixel)));
    return built->count <= FEW_BUILDINGS ? 0 : top < built->top ? (int)top : NO_LANDMARKS;
}

static bool add_averaged(FarSelection *far, const SelectionContext *context,
                         const FarCandidate *candidate) {
    const BuiltUp *built = &candidate->summary.built;
    SeenSquare landmarks = square_of_boxes(context, &candidate->node, built);
    landmarks.far.landmark_top = context->automatic ? landmark_top(candidate) : 0;
    landmarks.mesh_bytes /= 16;
    SeenSquare patch = landmarks;
    bool laid_out = candidate->grain == GRAIN_PATCH;
    patch.far.form = laid_out ? FORM_PATCH : FORM_SUMMARY;
    int side = candidate->node.square.side;
    int summaries =
        side <= MOST_SUMMARY_TEXELS ? side * context->sketch_parts : MOST_SUMMARY_TEXELS;
    patch.far.texels = patch_texels(candidate, laid_out ? MOST_PATCH_TEXELS : summaries);
    if (!laid_out && landmarks.far.landmark_top > 0 &&
        context->viewpoint->settings->shade != SHADE_MASK) {
        landmarks.far.form = FORM_SKYLINE;
    }
    patch.mesh_bytes = patch_bytes(patch.far.texels);
    // Landmarks cost the layout of their tiles, for which a coarsened frame has no room.
    bool any = context->automatic && built->top > (float)landmarks.far.landmark_top &&
               (laid_out || !far->coarsened || landmarks.far.landmark_top == 0);
    return (!any || array_push(&far->squares, landmarks)) && array_push(&far->squares, patch);
}

// Light spills over from the squares round about.
static uint64_t light_revision(const City *city, TileSquare square) {
    uint64_t revision = 0;
    for (int i = 0; i < 9; i++) {
        revision += city_square_revision(city, (TileSquare){square.x + (i % 3 - 1) * square.side,
                                                            square.z + (i / 3 - 1) * square.side,
                                                            square.side});
    }
    return revision;
}

// Pages of the light map are the largest squares whose posts can lie about a pixel apart.
static bool add_light_pages(FarSelection *far, const SelectionContext *context, TileSquare square) {
    if (!square_in_city(context->city, square)) {
        return true;
    }
    SelectedSquare node = select_square(context, square);
    if (!can_be_seen(context, &node.bounds)) {
        return true;
    }
    double distance = max_real(node.distance, 1);
    double slope =
        max_real(context->viewpoint->detail_eye.y - node.bounds.min.y, GROUND_TOP) / distance;
    double posts = square.side * TILE_METRES * context->viewpoint->cull_lens.focal / distance *
                   pow(min_real(slope, 1), 0.25);
    int blocks = power_of_two_near(posts / 3, 2 * MOST_LIGHT_BLOCKS);
    if (square.side == 1 || blocks <= MOST_LIGHT_BLOCKS) {
        blocks = min_int(blocks, MOST_LIGHT_BLOCKS);
        SeenSquare page = {
            {square, FORM_LIGHT, blocks, .revision = light_revision(context->city, square)},
            node.bounds,
            square_cells(city_options(context->city), square),
            .mesh_bytes = (size_t)(blocks * blocks) * sizeof(LightBlock)};
        return array_push(&far->squares, page);
    }
    for (int i = 0; i < 4; i++) {
        if (!add_light_pages(far, context,
                             square_quarter(square, i, context->viewpoint->detail_eye))) {
            return false;
        }
    }
    return true;
}

bool select_far(FarSelection *far, const SelectionContext *context) {
    far->squares.count = far->ray_tiles.count = far->candidates.count = far->by_size.count = 0;
    far->layout_bytes = 0;
    far->coarsened = false;
    TileSquare root = whole_city(city_options(context->city));
    if ((context->viewpoint->lamps_lit && !add_light_pages(far, context, root)) ||
        !gather(far, context, root) || !array_reserve(&far->by_size, far->candidates.count + 1)) {
        return false;
    }
    for (size_t i = 0; i < far->candidates.count; i++) {
        if (far->candidates.items[i].grain != GRAIN_SUMMARY) {
            far->by_size.items[far->by_size.count++] = &far->candidates.items[i];
        }
    }
    qsort(far->by_size.items, far->by_size.count, sizeof(FarCandidate *), larger_first);
    if (context->automatic) {
        if (!context->viewpoint->ray_casts && context->viewpoint->settings->shade != SHADE_MASK) {
            fit_triangles(far, context);
        }
        fit_memory(far, context);
    }
    for (size_t i = 0; i < far->candidates.count; i++) {
        const FarCandidate *next = &far->candidates.items[i];
        if (!next->visible) {
            continue;
        }
        far->layout_bytes +=
            next->grain == GRAIN_SUMMARY ? 0 : layout_bytes_of(&next->summary.built);
        if (!(next->grain == GRAIN_BOXES ? add_sampled : add_averaged)(far, context, next)) {
            return false;
        }
    }
    return true;
}

void far_selection_free(FarSelection *far) {
    array_free(&far->squares);
    array_free(&far->ray_tiles);
    array_free(&far->candidates);
    array_free(&far->by_size);
}
