// Traffic: an instanced draw for each kind and form, the same for their marks on the road, and one
// draw for the glow of all lamps. It comes after the backdrop, which the marks are blended with.
#include "render/gl_names.h"
#include "render/state.h"

enum { AT_POSITION, AT_NORMAL, AT_MIDDLE, AT_FORWARD, AT_COLOUR }; // as in vehicle.vert

static bool add_sheet(VehicleKind kind, VehicleMesh *mesh) {
    static const uint16_t CORNERS[] = {0, 1, 2, 2, 1, 3};
    size_t first = mesh->vertices.count;
    bool ok = true;
    for (int i = 0; ok && i < 4; i++) {
        float x = (float)VEHICLE_SIZES[kind].length / 2, z = (float)VEHICLE_SIZES[kind].width / 2;
        ok = array_push(&mesh->vertices,
                        (VehicleVertex){.position = {i / 2 ? x : -x, 0, i % 2 ? z : -z}});
    }
    for (size_t i = 0; ok && i < COUNT_OF(CORNERS); i++) {
        ok = array_push(&mesh->indices, (uint16_t)(first + CORNERS[i]));
    }
    return ok;
}

static bool build_meshes(VehicleObjects *objects, VehicleMesh *mesh) {
    for (VehicleKind kind = 0; kind < VEHICLE_KINDS; kind++) {
        for (VehicleForm form = 0; form <= VEHICLE_FORMS; form++) {
            bool body = form < VEHICLE_FORMS;
            IndexSpan *span = body ? &objects->bodies[form][kind] : &objects->marks[kind];
            span->first = mesh->indices.count;
            if (!(body ? vehicle_mesh(kind, form, mesh) : add_sheet(kind, mesh))) {
                return false;
            }
            span->count = mesh->indices.count - span->first;
        }
    }
    return true;
}

static void create_objects(VehicleObjects *objects, const VehicleMesh *mesh) {
    glGenVertexArrays(1, &objects->glow_array);
    glGenVertexArrays(1, &objects->vertex_array);
    glGenBuffers(1, &objects->vertices);
    glGenBuffers(1, &objects->indices);
    glBindVertexArray(objects->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, objects->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertices.count * sizeof(VehicleVertex)),
                 mesh->vertices.items, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, objects->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->indices.count * sizeof(uint16_t)),
                 mesh->indices.items, GL_STATIC_DRAW);
    gl_name(GL_VERTEX_ARRAY, objects->vertex_array, "vehicles");
    gl_name(GL_BUFFER, objects->vertices, "vehicle vertices");
    gl_name(GL_BUFFER, objects->indices, "vehicle indices");
    glVertexAttribPointer(AT_POSITION, 3, GL_FLOAT, GL_FALSE, sizeof(VehicleVertex), NULL);
    glVertexAttribPointer(AT_NORMAL, 4, GL_BYTE, GL_FALSE, sizeof(VehicleVertex),
                          buffer_offset(offsetof(VehicleVertex, normal)));
    for (GLuint attribute = AT_POSITION; attribute <= AT_COLOUR; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, attribute >= AT_MIDDLE);
    }
    glBindVertexArray(0);
}

bool upload_traffic(const Drawing *drawing) {
    const StreetLife *life = &drawing->frame->street_life;
    VehicleObjects *objects = &drawing->renderer->vehicles;
    if (life->vehicle_count + life->glows.count == 0) {
        return true;
    }
    if (!objects->vertex_array) {
        VehicleMesh mesh = {0};
        if (build_meshes(objects, &mesh)) {
            create_objects(objects, &mesh);
        }
        array_free(&mesh.vertices);
        array_free(&mesh.indices);
    }
    Uploader *uploader = &drawing->renderer->uploader;
    for (int i = 0; i < VEHICLE_FORMS * VEHICLE_KINDS; i++) {
        int form = i / VEHICLE_KINDS, kind = i % VEHICLE_KINDS;
        size_t size = life->vehicles[form][kind].count * sizeof(DrawnVehicle);
        if (size > 0) {
            upload_whole(uploader, &objects->instances[form][kind],
                         life->vehicles[form][kind].items, size, "vehicles");
        }
    }
    if (life->glows.count > 0) {
        upload_whole(uploader, &objects->glows, life->glows.items,
                     life->glows.count * sizeof(GlowCorner), "vehicle lamps");
    }
    return objects->vertex_array || fail_memory(drawing->error);
}

static void draw_instances(const Drawing *drawing, bool marks) {
    const VehicleObjects *objects = &drawing->renderer->vehicles;
    Pass pass = plain_pass(drawing);
    glBindVertexArray(objects->vertex_array);
    for (int i = 0; i < VEHICLE_FORMS * VEHICLE_KINDS; i++) {
        int form = i / VEHICLE_KINDS, kind = i % VEHICLE_KINDS;
        size_t count = drawing->frame->street_life.vehicles[form][kind].count;
        if (count == 0) {
            continue;
        }
        glBindBuffer(GL_ARRAY_BUFFER, objects->instances[form][kind].name);
        glVertexAttribPointer(AT_MIDDLE, 4, GL_FLOAT, GL_FALSE, sizeof(DrawnVehicle), NULL);
        glVertexAttribPointer(AT_FORWARD, 4, GL_FLOAT, GL_FALSE, sizeof(DrawnVehicle),
                              buffer_offset(offsetof(DrawnVehicle, forward)));
        glVertexAttribPointer(AT_COLOUR, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(DrawnVehicle),
                              buffer_offset(offsetof(DrawnVehicle, colour)));
        IndexSpan span = marks ? objects->marks[kind] : objects->bodies[form][kind];
        pass_count_draw(&pass, 0, count * span.count / 3);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)span.count, GL_UNSIGNED_SHORT,
                                buffer_offset(span.first * sizeof(uint16_t)), (GLsizei)count);
    }
}

static bool draw_vehicles(const Drawing *drawing, Shader shader, unsigned features, int cascade) {
    Variant variant;
    if (drawing->frame->street_life.vehicle_count == 0) {
        return true;
    }
    if (!use_mesh_program(drawing, shader, features, &variant)) {
        return false;
    }
    if (variant.cascade >= 0) {
        glUniform1i(variant.cascade, cascade);
    }
    draw_instances(drawing, features & FEATURE_GROUND);
    return true;
}

bool draw_traffic_casters(const Drawing *drawing, int cascade) {
    return draw_vehicles(drawing, SHADER_VEHICLE_CASTER, FEATURE_CASTER, cascade);
}

static bool draw_glows(const Drawing *drawing) {
    const VehicleObjects *objects = &drawing->renderer->vehicles;
    size_t corners = drawing->frame->street_life.glows.count;
    Variant variant;
    if (corners == 0) {
        return true;
    }
    if (!use_mesh_program(drawing, SHADER_LAMP_GLOW, 0, &variant)) {
        return false;
    }
    glBindVertexArray(objects->glow_array);
    glBindBuffer(GL_ARRAY_BUFFER, objects->glows.name);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(GlowCorner), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(GlowCorner),
                          buffer_offset(offsetof(GlowCorner, colour)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    Pass pass = plain_pass(drawing);
    pass_count_draw(&pass, 0, corners / 3);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)corners);
    return true;
}

bool draw_traffic(const Drawing *drawing) {
    const StreetLife *life = &drawing->frame->street_life;
    if (life->vehicle_count + life->glows.count == 0) {
        return true;
    }
    unsigned lighting = drawing->lighting &
                        (FEATURE_HIGH_QUALITY | FEATURE_SHADOWS | FEATURE_NIGHT | FEATURE_RELIEF);
    glDepthFunc(GL_GREATER);
    bool drawn = draw_vehicles(drawing, SHADER_VEHICLE, lighting, 0);
    // The picture's alpha marks water, and stays as it is.
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE_MINUS_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    drawn = drawn &&
            draw_vehicles(drawing, SHADER_VEHICLE,
                          FEATURE_GROUND | (lighting & (FEATURE_NIGHT | FEATURE_RELIEF)), 0) &&
            draw_glows(drawing);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    return drawn;
}

void vehicle_objects_free(VehicleObjects *objects) {
    glDeleteVertexArrays(1, &objects->vertex_array);
    glDeleteVertexArrays(1, &objects->glow_array);
    glDeleteBuffers(1, &objects->vertices);
    glDeleteBuffers(1, &objects->indices);
    glDeleteBuffers(1, &objects->glows.name);
    for (int i = 0; i < VEHICLE_FORMS * VEHICLE_KINDS; i++) {
        glDeleteBuffers(1, &objects->instances[i / VEHICLE_KINDS][i % VEHICLE_KINDS].name);
    }
}
