#include "render/gl_names.h"
#include "render/state.h"

// A GPU copies from the ring later, so it needs room to run ahead. A software renderer copies at
// once, and does so faster from a ring that stays in the processor's cache.
enum { GPU_RING_PART = 8 << 20, SOFTWARE_RING_PART = 128 << 10 };

Renderer *renderer_create(const RendererDesc *desc, Error *error) {
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        fail_memory(error);
        return NULL;
    }
    DeviceInfo *device = &renderer->device;
    if (!device_open(desc, device, desc->debug ? &renderer->log : NULL, error)) {
        free(renderer);
        return NULL;
    }
    renderer->variants.farthest_depth = device->reversed_depth ? 0 : -1;
    uploader_create(&renderer->uploader, device->persistent_mapping,
                    device->software ? SOFTWARE_RING_PART : GPU_RING_PART);
    if (device->timer_queries) {
        pass_timer_enable(&renderer->pass_timer);
    }
    triangle_counter_create(&renderer->triangle_counter, device->software);
    renderer->instancing.base_instance = device->base_instance;
    renderer->indirect.counts = device->indirect_count;
    glGenBuffers(1, &renderer->scene_block);
    glBindBuffer(GL_UNIFORM_BUFFER, renderer->scene_block);
    gl_name(GL_BUFFER, renderer->scene_block, "scene");
    glGenTextures(1, &renderer->placements);
    glGenVertexArrays(1, &renderer->no_vertices);
    if (!materials_create(&renderer->materials, desc->textures, device)) {
        fail_memory(error);
        renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) {
        return;
    }
    far_objects_free(&renderer->far);
    land_objects_free(&renderer->land);
    model_objects_free(&renderer->models);
    glDeleteVertexArrays(1, &renderer->glow_array);
    glDeleteBuffers(1, &renderer->glows.name);
    indoor_objects_free(&renderer->indoors);
    shadow_maps_free(&renderer->shadows);
    glDeleteBuffers(1, &renderer->scene_block);
    glDeleteTextures(1, &renderer->placements);
    glDeleteVertexArrays(1, &renderer->no_vertices);
    array_free(&renderer->part_ranges.counts);
    array_free(&renderer->part_ranges.offsets);
    array_free(&renderer->part_ranges.base_vertices);
    pooling_free(&renderer->pooling);
    triangle_counter_free(&renderer->triangle_counter);
    stateful_free(&renderer->stateful);
    pass_timer_free(&renderer->pass_timer);
    indirect_free(&renderer->indirect);
    instancing_free(&renderer->instancing);
    uploader_free(&renderer->uploader);
    picture_free(&renderer->picture);
    effects_free(&renderer->effects);
    target_free(&renderer->target);
    variants_free(&renderer->variants);
    materials_free(&renderer->materials);
    device_close();
    free(renderer);
}

const DeviceInfo *renderer_device(const Renderer *renderer) {
    return &renderer->device;
}

const char *renderer_refusal(const Renderer *renderer, Batch batch) {
    return batch == BATCH_INDIRECT && !renderer->device.indirect
               ? "needs OpenGL 4.3, for compute shaders and multi-draw-indirect"
               : NULL;
}

const Vec3 *renderer_mean_colours(const Renderer *renderer) {
    return renderer->materials.means;
}

Quality renderer_quality(const Renderer *renderer, Quality quality) {
    if (quality != QUALITY_AUTO) {
        return quality;
    }
    return renderer->device.software ? QUALITY_LOW : QUALITY_HIGH;
}

void renderer_finish(Renderer *renderer) {
    (void)renderer;
    glFinish();
}

uint64_t renderer_triangles_drawn(Renderer *renderer, int frames_ago) {
    return triangle_counter_read(&renderer->triangle_counter, frames_ago);
}

void renderer_request_pixels(Renderer *renderer) {
    picture_request(&renderer->picture);
}

bool renderer_collect_pixels(Renderer *renderer, uint8_t *pixels, int channels, Error *error) {
    return picture_collect(&renderer->picture, pixels, channels) || fail_memory(error);
}

bool renderer_read_pixels(Renderer *renderer, uint8_t *rgb, Error *error) {
    renderer_request_pixels(renderer);
    return renderer_collect_pixels(renderer, rgb, 3, error);
}

void renderer_read_floats(Renderer *renderer, float *pixels) {
    DrawnFrame frame = renderer->picture.frame;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame.framebuffer);
    glReadPixels(0, 0, frame.width, frame.height, GL_RGBA, GL_FLOAT, pixels);
}

void renderer_present(Renderer *renderer, int width, int height) {
    picture_present(&renderer->picture, width, height);
}

int renderer_debug_messages(const Renderer *renderer, const char **first) {
    if (first) {
        *first = renderer->log.first;
    }
    return renderer->log.count;
}
