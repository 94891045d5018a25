// The light map and the shadow map of the storey that the eye is in. Both are kept until they
// change.
#include "render/gl_names.h"
#include "render/scene_block.h"
#include "render/state.h"

static void bind_room_map(IndoorObjects *objects, const Indoors *indoors) {
    const RoomLight *light = indoors->light;
    if (!objects->room_map) {
        glGenTextures(1, &objects->room_map);
    }
    glActiveTexture(GL_TEXTURE0 + UNIT_ROOM_MAP);
    glBindTexture(GL_TEXTURE_RECTANGLE, objects->room_map);
    if (objects->light_key != indoors->light_key) {
        glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_RGBA8, light->columns, light->rows, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, light->texels.items);
        gl_name(GL_TEXTURE, objects->room_map, "room light");
        objects->light_key = indoors->light_key;
    }
}

// The frame's own scene and instances give way for the while.
static bool draw_sun_map(const Drawing *drawing, const SunMap *sun) {
    Renderer *renderer = drawing->renderer;
    Frame frame = *drawing->frame;
    frame.cascades = sun->cascades;
    frame.models = sun->casters;
    frame.lens.eye = cascade_middle(&frame.cascades, 0);
    Drawing anchored = *drawing;
    anchored.frame = &frame;
    scene_block_upload(renderer->scene_block, &frame, &renderer->materials,
                       renderer->device.reversed_depth);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->indoors.sun.framebuffers[0]);
    glViewport(0, 0, CASCADE_TEXELS, CASCADE_TEXELS);
    glClear(GL_DEPTH_BUFFER_BIT);
    glFrontFace(GL_CW);
    bool drawn = upload_models(&anchored) && draw_model_casters(&anchored, MODEL_PASS_LASTING);
    glFrontFace(GL_CCW);
    scene_block_upload(renderer->scene_block, drawing->frame, &renderer->materials,
                       renderer->device.reversed_depth);
    renderer->indoors.sun_key = drawn ? sun->key : 0;
    return drawn && upload_models(drawing);
}

bool bind_indoors(const Drawing *drawing) {
    const Indoors *indoors = &drawing->frame->indoors;
    IndoorObjects *objects = &drawing->renderer->indoors;
    if (!indoors->light) {
        return true;
    }
    bind_room_map(objects, indoors);
    if (indoors->sun) {
        // Heights count from the plain, so 16 bits would not tell a table from the floor in a
        // tower.
        shadow_layers_bind(&objects->sun, UNIT_SUN_MAP, GL_DEPTH_COMPONENT24, 1, "sun map");
    }
    glActiveTexture(GL_TEXTURE0); // or the next texture that is made would take a map's place
    return !indoors->sun || objects->sun_key == indoors->sun->key ||
           draw_sun_map(drawing, indoors->sun);
}

void indoor_objects_free(IndoorObjects *objects) {
    glDeleteTextures(1, &objects->room_map);
    shadow_layers_free(&objects->sun);
}
