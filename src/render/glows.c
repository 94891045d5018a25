// One draw for the glow of all vehicles' lamps.
#include "render/state.h"

bool draw_glows(const Drawing *drawing) {
    Renderer *renderer = drawing->renderer;
    size_t corners = drawing->frame->glows.count;
    Variant variant;
    if (corners == 0 || !draws_colours(&drawing->frame->settings)) {
        return true;
    }
    if (!use_mesh_program(drawing, SHADER_LAMP_GLOW, 0, &variant)) {
        return false;
    }
    if (!renderer->glow_array) {
        glGenVertexArrays(1, &renderer->glow_array);
    }
    upload_whole(&renderer->uploader, &renderer->glows, drawing->frame->glows.items,
                 corners * sizeof(GlowCorner), "vehicle lamps");
    glBindVertexArray(renderer->glow_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->glows.name);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(GlowCorner), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(GlowCorner),
                          buffer_offset(offsetof(GlowCorner, colour)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    Pass pass = plain_pass(drawing);
    pass_count_draw(&pass, 0, corners / 3);
    glDepthFunc(GL_GREATER);
    begin_blending(GL_ONE_MINUS_DST_COLOR);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)corners);
    end_blending();
    return true;
}
