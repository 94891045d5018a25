#include "editor/marks.h"

#include "base/numbers.h"

#include <stdio.h>

static const Rgba GRID = 0xFFFFFF48, HOVERED = 0xFFFFFFE0;
static const Rgba ADDED = 0x4BE38AFF, REMOVED = 0xFF5A4FFF, DISPLACED = 0xFFB13DFF;
static const Rgba CUT_OFF = 0xD8004CFF; // stands out on wooden floors
enum { FILL_ALPHA = 0x68 };

// From cells and storeys to metres.
static Vec3 place(double x, double storey, double z) {
    return vec3_scale((Vec3){x, storey, z}, CELL_METRES);
}

static void outline_box(Overlay *overlay, CellRect rect, int bottom, int top, Rgba colour) {
    overlay_world_box(overlay, place(rect.x, bottom, rect.z),
                      place(rect.x + rect.width, top, rect.z + rect.depth), 2, colour);
}

static void outline_lot(Overlay *overlay, Lot lot, Rgba colour) {
    outline_box(overlay, (CellRect){lot.x, lot.z, lot.width, lot.depth}, 0, lot.floors, colour);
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
            outline_box(overlay, (CellRect){x, z, 1, 1}, storey, storey + 1, colour);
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

// Outlines the buildings that the draft's lot would cover.
static void draw_displaced(const Editor *editor, Overlay *overlay) {
    CellRect lot = entry_rect(&editor->draft);
    for (int z = lot.z; z < lot.z + lot.depth; z++) {
        for (int x = lot.x; x < lot.x + lot.width; x++) {
            Building other;
            if (!city_building_at(editor->city, x, z, &other)) {
                continue;
            }
            if (editor_in_the_way(editor, &other) && z == max_int(lot.z, other.lot.z)) {
                bool stored = city_find_entry(editor->city, other.lot.x, other.lot.z) != NULL;
                outline_lot(overlay, other.lot, stored ? REMOVED : DISPLACED);
            }
            x = other.lot.x + other.lot.width - 1;
        }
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
    if (editor->stroke.tool == TOOL_MOVE) {
        WallRun grabbed = editor->stroke.edge;
        snprintf(text, sizeof text, "by %d m",
                 abs(grabbed.along_z ? span.x - grabbed.x : span.z - grabbed.z) * CELL_METRES);
    } else if (span.width > 0 && span.depth > 0) {
        snprintf(text, sizeof text, "%d x %d m", span.width * CELL_METRES,
                 span.depth * CELL_METRES);
    } else {
        snprintf(text, sizeof text, "%d m", (span.width + span.depth) * CELL_METRES);
    }
    bool refused = editor->objection.status != STATUS_OK;
    draw_label(overlay, pointer, refused ? editor->objection.message : text,
               refused ? REMOVED : HOVERED);
}

// The preview is the difference between the building and its draft, whatever the tool.
static void draw_preview(const Editor *editor, Overlay *overlay) {
    static const Entry NOTHING;
    const Stroke *stroke = &editor->stroke;
    const Entry *draft = &editor->draft;
    bool placing = stroke->tool == TOOL_PLACE;
    const Entry *before = editor_drafts_beside(editor) ? &NOTHING : &editor->building;
    Rgba colour = editor->objection.status == STATUS_OK ? ADDED : REMOVED;
    CellRect span = stroke_rect(stroke, &editor->building);
    if (before == &NOTHING) {
        draw_grid(overlay, rect_grown(span, GRID_MARGIN), 0);
    }
    if (editor->tool == TOOL_SELECT && !editor->dragging) {
        fill_cell(overlay, 0, span.x, span.z, HOVERED);
        return;
    }
    if (placing) {
        draw_wall_tops(overlay, draft, 0);
    }
    for (int z = draft->z; !placing && z <= draft->z + draft->plan.depth; z++) {
        for (int x = draft->x; x <= draft->x + draft->plan.width; x++) {
            draw_cell_change(overlay, before, draft, stroke->storey, x, z, colour);
        }
    }
    int height = placing ? draft->plan.floors : stroke->tool == TOOL_MOVE && colour == ADDED;
    outline_box(overlay, span, stroke->storey, stroke->storey + height, colour);
    draw_displaced(editor, overlay);
    if (editor->dragging) {
        draw_measure(editor, overlay, span);
    }
}

void editor_draw_marks(const Editor *editor, Overlay *overlay) {
    const Entry *building = &editor->building;
    if (editor_has_selection(editor)) {
        draw_grid(overlay, editor_grid(editor), editor->storey);
        draw_unreachable(editor, overlay);
        draw_wall_tops(overlay, building, editor->storey);
    }
    if (editor->hovering && !editor_is_selected(editor, &editor->hovered)) {
        outline_lot(overlay, editor->hovered.lot, HOVERED);
    }
    if (editor->drafted) {
        draw_preview(editor, overlay);
    }
}
