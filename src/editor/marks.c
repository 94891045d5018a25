#include "editor/pointer.h"

#include "base/numbers.h"
#include "building/footprint.h"

#include <stdio.h>

static const Rgba GRID = 0xFFFFFF48, HOVERED = 0xFFFFFFE0, SELECTED = 0x5CC8FFFF;
static const Rgba ADDED = 0x4BE38AFF, REMOVED = 0xFF5A4FFF, DISPLACED = 0xFFB13DFF;
static const Rgba CUT_OFF = 0xD8004CFF; // stands out on wooden floors
enum { FILL_ALPHA = 0x68 };

// Marks are drawn in the cells of one grid at a time.
static void use_grid(Overlay *overlay, const Lens *lens, BuildingGrid grid) {
    overlay->lens = lens_on_grid(lens, grid);
}

// From cells and storeys to metres.
static Vec3 place(double x, double storey, double z) {
    return vec3_scale((Vec3){x, storey, z}, CELL_METRES);
}

static void mark_box(Overlay *overlay, CellRect rect, int bottom, int top, Rgba colour) {
    overlay_world_box(overlay, place(rect.x, bottom, rect.z),
                      place(rect.x + rect.width, top, rect.z + rect.depth), 2, colour);
}

static void mark_footprint(Overlay *overlay, Vec3 corner, const Footprint *footprint, Rgba colour) {
    const Polygon *polygon = &footprint->polygon;
    double bottom = footprint->underside / 100.0, top = footprint->eaves / 100.0;
    for (uint32_t i = 0; i < polygon_point_count(polygon); i++) {
        PointCm start = polygon->points[i], end = polygon->points[polygon_next(polygon, i)];
        Vec3 from = {corner.x + start.x / 100.0, top, corner.z + start.z / 100.0};
        Vec3 to = {corner.x + end.x / 100.0, top, corner.z + end.z / 100.0};
        overlay_world_line(overlay, from, to, 2, colour);
        overlay_world_line(overlay, from, (Vec3){from.x, bottom, from.z}, 1, colour);
        from.y = to.y = bottom;
        overlay_world_line(overlay, from, to, 1, colour);
    }
}

static void mark_edges(Overlay *overlay, const Lens *lens, const Building *building, Rgba colour) {
    Lot lot = building->lot;
    use_grid(overlay, lens, grid_of_building(building));
    if (building->footprint) {
        mark_footprint(overlay, place(lot.x, 0, lot.z), building->footprint, colour);
    } else {
        mark_box(overlay, (CellRect){lot.x, lot.z, lot.width, lot.depth}, 0, lot.floors, colour);
    }
}

static void fill_cell(Overlay *overlay, int storey, int x, int z, Rgba colour) {
    const Vec3 corners[] = {place(x, storey, z), place(x + 1, storey, z),
                            place(x + 1, storey, z + 1), place(x, storey, z + 1)};
    overlay_world_quad(overlay, corners, with_alpha(colour, FILL_ALPHA));
}

// Part of an edge's upright square: centred, `width` of a cell wide, between two heights.
static void fill_upright(Overlay *overlay, WallRun edge, double width, double bottom, double top,
                         Rgba colour) {
    double near = 0.5 - width / 2, far = 0.5 + width / 2;
    double dx = !edge.along_z, dz = edge.along_z;
    Vec3 low = place(edge.x + dx * near, bottom, edge.z + dz * near);
    Vec3 high = place(edge.x + dx * far, top, edge.z + dz * far);
    const Vec3 corners[] = {low, {high.x, low.y, high.z}, high, {low.x, high.y, low.z}};
    overlay_world_quad(overlay, corners, with_alpha(colour, FILL_ALPHA));
    overlay_world_box(overlay, low, high, 1.2, colour);
}

static void draw_segment(Overlay *overlay, const Entry *entry, int storey, WallRun edge,
                         Rgba colour) {
    fill_upright(overlay, edge, 1, storey, storey + 1, colour);
    const Style *style = &STYLES[entry->look.style];
    Opening window = storey == 0 ? style->ground_window : style->window;
    double half = window.height / (2.0 * CELL_CM);
    if (entry_edge(entry, storey, edge) == EDGE_WINDOW) {
        fill_upright(overlay, edge, (double)window.width / CELL_CM, storey + 0.5 - half,
                     storey + 0.5 + half, HOVERED);
    } else if (entry_edge(entry, storey, edge) == EDGE_DOOR) {
        fill_upright(overlay, edge, (double)DOOR_WIDTH_CM / CELL_CM, storey,
                     storey + (double)DOOR_HEIGHT_CM / CELL_CM, HOVERED);
    }
}

static void draw_grid(Overlay *overlay, CellRect rect, int storey) {
    int end_x = rect.x + rect.width, end_z = rect.z + rect.depth;
    for (int x = rect.x; x <= end_x; x++) {
        overlay_world_line(overlay, place(x, storey, rect.z), place(x, storey, end_z), 1, GRID);
    }
    for (int z = rect.z; z <= end_z; z++) {
        overlay_world_line(overlay, place(rect.x, storey, z), place(end_x, storey, z), 1, GRID);
    }
}

// The tops of the walls, so that the plan reads from any angle, with its doors and windows.
static void draw_wall_tops(Overlay *overlay, const Entry *entry, int storey) {
    static const Rgba TOPS[] = {
        [EDGE_PLAIN] = 0x232A36FF, [EDGE_WINDOW] = 0x3D9BE0FF, [EDGE_DOOR] = 0xFFFFFFFF};
    for (int z = entry->z; z <= entry->z + entry->plan.depth; z++) {
        for (int x = entry->x; x <= entry->x + entry->plan.width; x++) {
            for (int along_z = 0; along_z < 2; along_z++) {
                Edge edge = entry_edge(entry, storey, (WallRun){x, z, 1, along_z});
                if (edge != EDGE_NONE) {
                    overlay_world_line(overlay, place(x, storey + 1, z),
                                       place(x + !along_z, storey + 1, z + along_z), 2.5,
                                       TOPS[edge]);
                }
            }
        }
    }
}

static void draw_unreachable(const Editor *editor, Overlay *overlay) {
    const Entry *building = &editor->building;
    for (int z = 0; z < building->plan.depth; z++) {
        for (int x = 0; x < building->plan.width; x++) {
            const Room *room = room_at(&editor->rooms, editor->storey, x, z);
            if (room && !room->reachable) {
                fill_cell(overlay, editor->storey, building->x + x, building->z + z, CUT_OFF);
            }
        }
    }
}

static void draw_cell_change(Overlay *overlay, const Entry *before, const Entry *after, int storey,
                             int x, int z, Rgba added) {
    Cell was = entry_cell(before, storey, x, z), is = entry_cell(after, storey, x, z);
    if (was != is) {
        Rgba colour = is > was ? added : REMOVED;
        fill_cell(overlay, storey, x, z, colour);
        if (was == CELL_STAIRS || is == CELL_STAIRS) {
            mark_box(overlay, (CellRect){x, z, 1, 1}, storey, storey + 1, colour);
        }
    }
    for (int along_z = 0; along_z < 2; along_z++) {
        WallRun edge = {x, z, 1, along_z};
        Edge wall = entry_edge(after, storey, edge);
        if (wall != entry_edge(before, storey, edge)) {
            draw_segment(overlay, after, storey, edge, wall == EDGE_NONE ? REMOVED : added);
        }
    }
}

typedef struct Site {
    const Editor *editor;
    Overlay *overlay;
    const Lens *lens;
    Entry draft; // as it would be stored
} Site;

static bool mark_if_in_the_way(void *context, const Building *building) {
    const Site *site = context;
    const Editor *editor = site->editor;
    const Entry *stored = building->footprint
                              ? NULL
                              : city_find_entry(editor->city, building->lot.x, building->lot.z);
    if (city_addition_of(editor->city, building)) {
        return true;
    }
    if (!editor_drafts_beside(editor) && editor_is_selected(editor, building)) {
        return true;
    }
    if (!stored || floors_meet(&stored->plan, entry_space(stored), &site->draft.plan,
                               entry_space(&site->draft))) {
        mark_edges(site->overlay, site->lens, building, stored ? REMOVED : DISPLACED);
    }
    return true;
}

// The buildings that the draft would displace, or be refused by.
static void draw_displaced(const Editor *editor, Overlay *overlay, const Lens *lens) {
    Site site = {.editor = editor, .overlay = overlay, .lens = lens};
    if (editor->draft.plan.floors > 0 &&
        seat_draft(editor->grid, &editor->draft, city_options(editor->city), &site.draft)) {
        city_visit_area(editor->city, entry_lot_rect(&site.draft), mark_if_in_the_way, &site);
    }
}

static void draw_label(Overlay *overlay, Vec3 point, const char *text, Rgba colour) {
    Spot at;
    if (overlay_locate(overlay, point, &at)) {
        double width = overlay_text_width(overlay, text) + 14;
        overlay_rounded(overlay, (Area){at.x + 14, at.y + 14, width, 22}, 5, 0x10141CE0);
        overlay_text(overlay, (Spot){at.x + 22, at.y + 25}, ALIGN_LEFT, colour, text);
    }
}

static void draw_measure(const Editor *editor, Overlay *overlay, CellRect span) {
    Vec3 pointer = vec3_scale(editor->stroke.to, CELL_METRES);
    char text[32];
    if (editor->stroke.tool == TOOL_TURN) {
        snprintf(text, sizeof text, "%g°", editor->draft.angle);
    } else if (editor->stroke.tool == TOOL_SLIDE) {
        Vec3 travel = vec3_sub(editor->stroke.to, editor->stroke.from);
        snprintf(text, sizeof text, "by %.1f m",
                 CELL_METRES * (editor->removing ? vec3_length(travel)
                                                 : hypot(round(travel.x), round(travel.z))));
    } else if (editor->stroke.tool == TOOL_MOVE) {
        WallRun grabbed = editor->stroke.edge;
        snprintf(text, sizeof text, "by %d m",
                 abs(grabbed.along_z ? span.x - grabbed.x : span.z - grabbed.z) * CELL_METRES);
    } else if (span.width > 0 && span.depth > 0) {
        snprintf(text, sizeof text, "%d × %d m", span.width * CELL_METRES,
                 span.depth * CELL_METRES);
    } else {
        snprintf(text, sizeof text, "%d m", (span.width + span.depth) * CELL_METRES);
    }
    bool refused = editor->objection.status != STATUS_OK;
    draw_label(overlay, pointer, refused ? editor->objection.message : text,
               refused ? REMOVED : HOVERED);
}

// The whole building where it would stand, on its grid. It turns about the post that is marked.
static void draw_moved(const Editor *editor, Overlay *overlay, Rgba colour) {
    const Entry *draft = &editor->draft;
    int storey = editor->stroke.storey;
    if (editor->dragging || editor->tool == TOOL_PLACE) {
        draw_grid(overlay, drawing_area(draft), storey);
        draw_wall_tops(overlay, draft, storey);
    }
    mark_box(overlay, entry_rect(draft), 0, draft->plan.floors, colour);
    if (editor->tool == TOOL_TURN) {
        overlay_world_line(overlay, place(draft->x, 0, draft->z),
                           place(draft->x, draft->plan.floors + 1, draft->z), 5, DISPLACED);
    }
}

// The difference between the building and its draft, whatever the tool.
static void draw_changes(const Editor *editor, Overlay *overlay, CellRect span, Rgba colour) {
    static const Entry NOTHING;
    const Stroke *stroke = &editor->stroke;
    const Entry *draft = &editor->draft;
    const Entry *before = editor->starts_building ? &NOTHING : &editor->building;
    for (int z = draft->z; z <= draft->z + draft->plan.depth; z++) {
        for (int x = draft->x; x <= draft->x + draft->plan.width; x++) {
            draw_cell_change(overlay, before, draft, stroke->storey, x, z, colour);
        }
    }
    int height = stroke->tool == TOOL_MOVE && colour == ADDED;
    mark_box(overlay, span, stroke->storey, stroke->storey + height, colour);
}

static void draw_preview(const Editor *editor, Overlay *overlay, const Lens *lens) {
    Rgba colour = editor->objection.status == STATUS_OK ? ADDED : REMOVED;
    CellRect span = stroke_rect(&editor->stroke, &editor->building);
    use_grid(overlay, lens, grid_of_draft(editor->grid, &editor->draft));
    if (editor->starts_building) {
        draw_grid(overlay, rect_grown(span, GRID_MARGIN), 0);
    }
    if (editor->tool == TOOL_SELECT && !editor->dragging) {
        fill_cell(overlay, 0, span.x, span.z, HOVERED);
        return;
    }
    if (tool_moves_building(editor->tool)) {
        draw_moved(editor, overlay, colour);
    } else {
        draw_changes(editor, overlay, span, colour);
    }
    draw_displaced(editor, overlay, lens);
    if (editor->dragging) {
        use_grid(overlay, lens, editor->grid);
        draw_measure(editor, overlay, span);
    }
}

void mark_addition(const City *city, const Addition *addition, Overlay *overlay, Rgba colour) {
    const Bounds *own = &addition->scheme->bounds;
    Affine transform = addition->transform;
    if (!scheme_is_model(addition->scheme)) {
        Vec3 middle = vec3_lerp(addition->bounds.min, addition->bounds.max, 0.5);
        transform.origin.y += terrain_height(city_terrain(city), (PointXZ){middle.x, middle.z});
    }
    Vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = affine_point(&transform, (Vec3){i & 1 ? own->max.x : own->min.x,
                                                     i & 2 ? own->max.y : own->min.y,
                                                     i & 4 ? own->max.z : own->min.z});
        for (int axis = 1; axis <= i; axis *= 2) {
            if (i & axis) {
                overlay_world_line(overlay, corners[i ^ axis], corners[i], 2, colour);
            }
        }
    }
}

static void draw_arranged(const Editor *editor, const Addition *addition, Overlay *overlay) {
    bool refused = editor->objection.status != STATUS_OK;
    Addition moved = city_try_addition(editor->city, addition->scheme, editor->stance);
    char text[32];
    if (editor->tool == TOOL_TURN) {
        snprintf(text, sizeof text, "%g°", editor->stance.angle);
    } else {
        snprintf(text, sizeof text, "by %.1f m",
                 xz_length(xz_sub(editor->stance.shift, addition->stance.shift)));
    }
    mark_addition(editor->city, &moved, overlay, refused ? REMOVED : ADDED);
    draw_label(overlay, vec3_scale(editor->stroke.to, CELL_METRES),
               refused ? editor->objection.message : text, refused ? REMOVED : HOVERED);
}

static void draw_additions(const Editor *editor, Overlay *overlay) {
    const City *city = editor->city;
    if (editor->hovered_addition && editor->hovered_addition != editor->addition) {
        mark_addition(city, city_addition(city, editor->hovered_addition - 1), overlay, HOVERED);
    }
    if (editor->addition) {
        const Addition *addition = city_addition(city, editor->addition - 1);
        mark_addition(city, addition, overlay, SELECTED);
        if (editor_arranges(editor)) {
            draw_arranged(editor, addition, overlay);
        }
    }
}

void editor_draw_marks(const Editor *editor, Overlay *overlay) {
    const Entry *building = &editor->building;
    const Lens lens = overlay->lens;
    draw_additions(editor, overlay);
    bool carried = editor->dragging && tool_moves_building(editor->tool);
    if (editor_has_selection(editor) && !editor->shows_roof && !carried) {
        use_grid(overlay, &lens, editor_grid(editor));
        draw_grid(overlay, drawing_area(building), editor->storey);
        draw_unreachable(editor, overlay);
        draw_wall_tops(overlay, building, editor->storey);
    }
    Building mapped;
    if (editor->mapped.selected &&
        editor_find(editor, editor->mapped.x, editor->mapped.z, &mapped)) {
        mark_edges(overlay, &lens, &mapped, SELECTED);
    }
    if (editor->hovering && !editor_is_selected(editor, &editor->hovered)) {
        mark_edges(overlay, &lens, &editor->hovered, HOVERED);
    }
    if (editor->drafted) {
        draw_preview(editor, overlay, &lens);
    }
    overlay->lens = lens;
}

void mark_building(const Building *building, Overlay *overlay) {
    const Lens lens = overlay->lens;
    mark_edges(overlay, &lens, building, HOVERED);
    overlay->lens = lens;
}
