// The camera path in the city: the eye's track, and a small camera at each key.
#include "app/viewer/panels.h"

#include "base/numbers.h"
#include "camera/path_track.h"

enum { KEYS_EITHER_SIDE = 100, STEPS_A_LEG = 12 };
static const Rgba SHADOW = 0x10141C90;

// Two lines, so that it shows on any ground.
static void draw_track(Overlay *overlay, const Path *path, size_t first, size_t last) {
    for (int pass = 0; pass < 2; pass++) {
        Vec3 from = path->items[first].eye;
        for (const Keyframe *key = &path->items[first]; key < &path->items[last]; key++) {
            for (int step = 1; step <= STEPS_A_LEG; step++) {
                Vec3 to = path_eye(path, lerp(key->time, key[1].time, (double)step / STEPS_A_LEG));
                overlay_world_line(overlay, from, to, pass ? 2 : 4, pass ? HUD_PATH : SHADOW);
                from = to;
            }
        }
    }
}

// It has the same size in the picture at any distance.
static void draw_key(Viewer *viewer, size_t index) {
    const double points_long = 30;
    Overlay *overlay = &viewer->hud.overlay;
    const PathVersion *now = &viewer->path.now;
    const Keyframe *key = &now->keys.items[index];
    double distance = vec3_length(vec3_sub(key->eye, overlay->lens.eye));
    Spot at;
    if (distance < 1 || !overlay_locate(overlay, key->eye, &at)) {
        return;
    }
    Camera camera = {key->eye, key->target, path_fov(&now->keys, key->time, now->usual.fov)};
    Lens lens = lens_from(&camera, overlay->lens.width, overlay->lens.height);
    Rgba colour = index == now->chosen ? HUD_ACCENT : HUD_PATH;
    overlay_world_frustum(
        overlay, &lens, points_long * overlay->font.scale * distance / overlay->lens.focal, colour);
    Reading number = reading("%zu", index + 1);
    double width = max_real(overlay_text_width(overlay, number.text) + 8, 18);
    overlay_rounded(overlay, (Area){at.x - width / 2, at.y - 9, width, 18}, 9, colour);
    overlay_text(overlay, (Spot){at.x + 1, at.y}, ALIGN_CENTRE, 0x10141CFF, number.text);
}

void draw_path(Viewer *viewer) {
    const PathVersion *now = &viewer->path.now;
    if (now->keys.count == 0) {
        return;
    }
    size_t first = now->chosen - min_size(now->chosen, KEYS_EITHER_SIDE);
    size_t last = min_size(now->chosen + KEYS_EITHER_SIDE, now->keys.count - 1);
    draw_track(&viewer->hud.overlay, &now->keys, first, last);
    for (size_t i = first; i <= last; i++) {
        draw_key(viewer, i);
    }
}
