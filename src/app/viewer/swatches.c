// The editor's palette: a small facade for each style, and a patch of each colour.
#include "app/viewer/panels.h"

#include "base/numbers.h"
#include "kit/colour.h"

enum { ACROSS = 6, SIDE = 24, PITCH = 28, BORDER = 8, HEADING = 24 };
enum {
    STYLE_ROWS = (STYLE_COUNT + ACROSS - 1) / ACROSS,
    COLOUR_ROWS = (COLOUR_COUNT + ACROSS - 1) / ACROSS
};
static const Rgba GLASS = 0x2B3D52FF;

static Rgba opaque(const uint8_t rgb[3]) {
    return (Rgba)rgb[0] << 24 | (Rgba)rgb[1] << 16 | (Rgba)rgb[2] << 8 | 0xFF;
}

// The mean of its image, in the building's colour if it takes one.
static Rgba wall_colour(const Viewer *viewer, Material material, const Colour *tint) {
    Vec3 mean = renderer_mean_colours(viewer->renderer)[material];
    double light[] = {mean.x, mean.y, mean.z};
    uint8_t rgb[3];
    for (int i = 0; i < 3; i++) {
        light[i] *= MATERIALS[material].tinted ? srgb_to_linear(tint->rgb[i] / 255.0) : 1;
        rgb[i] = (uint8_t)lround(255 * linear_to_srgb(min_real(light[i], 1)));
    }
    return opaque(rgb);
}

// Two segments by two storeys.
static void draw_facade(Viewer *viewer, const Style *style, Area area) {
    const double half = SIDE / 2.0, points_a_centimetre = half / (CELL_METRES * 100);
    Overlay *overlay = &viewer->hud.overlay;
    const Colour *tint = &COLOURS[viewer->editor.building.look.colour];
    for (int ground = 0; ground < 2; ground++) {
        double top = area.y + ground * half;
        overlay_rect(overlay, (Area){area.x, top, SIDE, half},
                     wall_colour(viewer, ground ? style->ground_wall : style->wall, tint));
        Opening opening = style_opening(style, ground);
        double width = opening.width * points_a_centimetre;
        double height = opening.height * points_a_centimetre;
        for (int i = 0; i < 2; i++) {
            overlay_rect(overlay,
                         (Area){area.x + i * half + (half - width) / 2, top + (half - height) / 2,
                                width, height},
                         GLASS);
        }
    }
}

// Its heading names the one under the pointer, or else the building's.
static void draw_group(Viewer *viewer, Widget widget, Spot at) {
    Hud *hud = &viewer->hud;
    Look look = viewer->editor.building.look;
    bool styles = widget == WIDGET_STYLE;
    int own = styles ? look.style : look.colour, named = own;
    for (int i = 0; i < (styles ? STYLE_COUNT : COLOUR_COUNT); i++) {
        int row = i / ACROSS;
        Area cell = {at.x + i % ACROSS * PITCH, at.y + HEADING + row * PITCH, PITCH, PITCH};
        named = hud_button(hud, (Button){cell, widget, .index = i}, false) ? i : named;
        if (i == own) {
            overlay_rounded(&hud->overlay, cell, 2, HUD_ACCENT);
        }
        Area patch = {cell.x + 2, cell.y + 2, SIDE, SIDE};
        if (styles) {
            draw_facade(viewer, &STYLES[i], patch);
        } else {
            overlay_rect(&hud->overlay, patch, opaque(COLOURS[i].rgb));
        }
    }
    overlay_text(&hud->overlay, (Spot){at.x + 2, at.y + 12}, ALIGN_LEFT, HUD_DIM,
                 styles ? "Style" : "Colour");
    overlay_text(&hud->overlay, (Spot){at.x + ACROSS * PITCH - 2, at.y + 12}, ALIGN_RIGHT,
                 HUD_ACCENT, styles ? STYLES[named].name : COLOURS[named].name);
}

double swatches_height(void) {
    return 2 * HEADING + (STYLE_ROWS + COLOUR_ROWS) * PITCH + BORDER;
}

void draw_swatches(Viewer *viewer, double top) {
    Hud *hud = &viewer->hud;
    double width = ACROSS * PITCH + 2 * BORDER;
    Area area = {hud->overlay.width - HUD_MARGIN - width, top, width, swatches_height()};
    hud_panel(hud, area);
    draw_group(viewer, WIDGET_STYLE, (Spot){area.x + BORDER, top + 2});
    draw_group(viewer, WIDGET_COLOUR,
               (Spot){area.x + BORDER, top + 2 + HEADING + STYLE_ROWS * PITCH});
}
