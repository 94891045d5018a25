// The passes that cover the screen: deferred shading, the far layer, the sky and the land.
#include "render/state.h"

bool fill_rect(const Drawing *drawing, Shader shader, unsigned features, PixelRect rect) {
    Variant variant;
    if (pixel_rect_empty(rect)) {
        return true;
    }
    features |= drawing->renderer->device.software ? FEATURE_FLAT_UNIFORMS : 0;
    if (!variant_use(&drawing->renderer->variants, shader, features, &variant, drawing->error)) {
        return false;
    }
    glDisable(GL_CLIP_DISTANCE0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(rect.x0, rect.y0, rect.x1 - rect.x0, rect.y1 - rect.y0);
    glBindVertexArray(drawing->renderer->no_vertices);
    pass_count_draw(&(Pass){.stats = drawing->stats, .colour_uniform = -1}, 0, 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_SCISSOR_TEST);
    return true;
}

bool shade_gbuffer(const Drawing *drawing) {
    const Lens *lens = &drawing->frame->lens;
    glActiveTexture(GL_TEXTURE0 + UNIT_GBUFFER);
    glBindTexture(GL_TEXTURE_RECTANGLE, drawing->renderer->target.gbuffer);
    glDepthFunc(GL_LESS); // passes wherever something is nearer than the backdrop
    glDepthMask(GL_FALSE);
    bool drawn = fill_rect(drawing, SHADER_DEFERRED, drawing->lighting | indoor_features(drawing),
                           (PixelRect){0, 0, lens->width, lens->height});
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_GREATER);
    glBindTexture(GL_TEXTURE_RECTANGLE, 0);
    return drawn;
}

typedef struct FarPlane {
    GLuint *texture;
    GLenum unit, internal_format, format, type;
    const void *pixels;
} FarPlane;

void upload_far_layer(const Drawing *drawing) {
    const FarLayer *layer = &drawing->frame->far;
    const Lens *lens = &drawing->frame->lens;
    FarObjects *far = &drawing->renderer->far;
    PixelRect used = layer->used;
    if (pixel_rect_empty(used)) {
        return;
    }
    size_t first = (size_t)used.y0 * (size_t)layer->stride + (size_t)used.x0;
    const FarPlane planes[] = {
        {&far->inverse_depth, UNIT_FAR_INVERSE_DEPTH, GL_R32F, GL_RED, GL_FLOAT,
         layer->inverse_depth.items + first},
        {&far->surfaces, UNIT_FAR_SURFACES, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT,
         layer->surface.items + first},
    };
    glPixelStorei(GL_UNPACK_ROW_LENGTH, layer->stride);
    for (const FarPlane *plane = planes; plane < planes + COUNT_OF(planes); plane++) {
        if (!*plane->texture) {
            glGenTextures(1, plane->texture);
        }
        glActiveTexture(GL_TEXTURE0 + plane->unit);
        glBindTexture(GL_TEXTURE_RECTANGLE, *plane->texture);
        if (far->width != lens->width || far->height != lens->height) {
            glTexImage2D(GL_TEXTURE_RECTANGLE, 0, (GLint)plane->internal_format, lens->width,
                         lens->height, 0, plane->format, plane->type, NULL);
            glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        }
        glTexSubImage2D(GL_TEXTURE_RECTANGLE, 0, used.x0, used.y0, used.x1 - used.x0,
                        used.y1 - used.y0, plane->format, plane->type, plane->pixels);
        drawing->renderer->uploader.total +=
            (size_t)(used.x1 - used.x0) * (size_t)(used.y1 - used.y0) * sizeof(uint32_t);
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    far->width = lens->width;
    far->height = lens->height;
}

bool draw_far_layer(const Drawing *drawing) {
    const Frame *frame = drawing->frame;
    unsigned lighting = drawing->lighting &
                        (FEATURE_HIGH_QUALITY | FEATURE_SHADOWS | FEATURE_NIGHT | FEATURE_RELIEF);
    unsigned features = frame->settings.shade == SHADE_MASK ? FEATURE_MASK : lighting;
    return fill_rect(drawing, SHADER_FAR_LAYER, features, frame->far.used);
}

// Whether a row of pixels below the horizon shows only the map's ground.
static bool row_is_paved(const Frame *frame, int row) {
    const Lens *lens = &frame->lens;
    bool paved = !lens_is_orthographic(lens);
    for (int x = 0; x <= lens->width; x += lens->width) {
        Vec3 ray = lens_ray(lens, x, row + 0.5);
        double depth = fabs(lens->eye.y - frame->terrain->range.low + KERB_CM / 100.0) /
                       max_real(-ray.y, 1e-9);
        Vec3 point = vec3_add(lens->eye, vec3_scale(ray, depth));
        paved &= point.x > 1 && point.z > 1 && point.x < frame->grid.width - 1 &&
                 point.z < frame->grid.depth - 1;
    }
    return paved;
}

// A software renderer pays for fields at every pixel that could show one, so the lowest rows get a
// shader of their own, up to where they leave the map.
static bool draw_land(const Drawing *drawing, int horizon) {
    enum { BAND = 8 };
    int width = drawing->frame->lens.width, paved = 0;
    if (drawing->frame->grid.width == 0) { // no streets to paint
        return fill_rect(drawing, SHADER_LAND, drawing->lighting | FEATURE_SURROUNDINGS,
                         (PixelRect){0, 0, width, horizon});
    }
    unsigned river = drawing->frame->surroundings.river_half_width > 0 ? FEATURE_RIVER : 0;
    while (drawing->renderer->device.software && paved + BAND <= horizon &&
           row_is_paved(drawing->frame, paved) && row_is_paved(drawing->frame, paved + BAND - 1)) {
        paved += BAND;
    }
    return fill_rect(drawing, SHADER_LAND, drawing->lighting | FEATURE_ALL_PAVED,
                     (PixelRect){0, 0, width, paved}) &&
           fill_rect(drawing, SHADER_LAND, drawing->lighting | river,
                     (PixelRect){0, paved, width, horizon});
}

// The camera never rolls, so the horizon is one row. Parallel rays have theirs where those that
// reach the plain within their range end.
static int horizon_row(const Frame *frame) {
    const Lens *lens = &frame->lens;
    double rise = lens->forward.y;
    if (lens_is_orthographic(lens)) {
        double lowest = rise * lens->stand_off + min_real(rise, 0) * lens->depth_range;
        rise = (lens->eye.y + lowest - frame->terrain->range.low) / lens->stand_off;
    }
    double level = lens->centre_y - lens->focal * rise / max_real(lens->up.y, 1e-9);
    return (int)(clamp_real(level, 0, lens->height) + 0.5);
}

// The land and the sky each have a shader of their own.
bool draw_backdrop(const Drawing *drawing) {
    const Lens *lens = &drawing->frame->lens;
    int horizon = horizon_row(drawing->frame);
    const Surroundings *around = &drawing->frame->surroundings;
    unsigned kind = around->width > 0              ? FEATURE_SURROUNDINGS
                    : around->river_half_width > 0 ? FEATURE_RIVER
                                                   : 0U;
    if (!draw_hills(drawing, drawing->lighting | kind)) {
        return false;
    }
    glDepthFunc(GL_GEQUAL);
    glDepthMask(GL_FALSE);
    bool drawn = draw_land(drawing, horizon) &&
                 fill_rect(drawing, SHADER_SKY,
                           drawing->lighting & ~(unsigned)(FEATURE_SHADOWS | FEATURE_RELIEF),
                           (PixelRect){0, horizon, lens->width, lens->height});
    glDepthMask(GL_TRUE);
    return drawn;
}
