// The processor only names the runs of records that may be seen, one for each mesh. With CULL_HIZ
// the device draws what looks large, reduces the depth to a pyramid, and tests the rest against
// that. So nothing is carried over from an earlier frame.
#include "render/submit.h"

#include "render/device.h"
#include "render/gl_names.h"
#include "render/program.h"
#include "render/submit_measures.h"

// As in shaders/records.glsl and commands.comp. The commands follow their count.
enum { VERDICT_BYTES = 4 + CULL_GROUP / 8, COMMAND_BYTES = 20, COMMANDS_START = 4 };
enum { AT_SLOTS, AT_RUNS, AT_COMPACTS, AT_CULL_EYE, AT_LIFT, AT_PIXELS, AT_INWARD };

static GLuint work_groups(const Indirect *indirect) {
    return (indirect->slots + CULL_GROUP - 1) / CULL_GROUP;
}

static bool list_runs(Indirect *indirect, const MeshStore *store, const DrawList *draws,
                      uint64_t *triangles) {
    indirect->runs.count = indirect->slots = 0;
    indirect->lowest_cm = INT32_MAX;
    if (!array_reserve(&indirect->runs, draws->count)) {
        return false;
    }
    for (size_t i = 0; i < draws->count; i++) {
        const StoredMesh *mesh = stored_mesh(store, draws->items[i].mesh);
        if (mesh->records.count > 0) {
            indirect->runs.items[indirect->runs.count++] =
                (RecordRun){indirect->slots, mesh->records.block.offset / sizeof(ObjectRecord)};
            indirect->slots += mesh->records.count;
            indirect->lowest_cm = min_int(indirect->lowest_cm, mesh->lowest_cm);
            *triangles += mesh->baked.items->index_count / 3;
        }
    }
    return true;
}

static void bind_buffers(Indirect *indirect, const IndirectPass *pass) {
    const MeshStore *store = pass->pass.store;
    refilled_reserve(&indirect->verdicts, (size_t)work_groups(indirect) * VERDICT_BYTES,
                     "verdicts of culling");
    refilled_reserve(&indirect->commands, COMMANDS_START + (size_t)indirect->slots * COMMAND_BYTES,
                     "draw commands");
    upload_whole(pass->uploader, &indirect->run_buffer, indirect->runs.items,
                 indirect->runs.count * sizeof(RecordRun), "runs of records");
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BINDING_RECORDS, store->records.shared);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BINDING_RUNS, indirect->run_buffer.name);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BINDING_VERDICTS, indirect->verdicts.name);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BINDING_COMMANDS, indirect->commands.name);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, indirect->commands.name);

    if (!indirect->vertex_array) {
        glGenVertexArrays(1, &indirect->vertex_array);
        glBindVertexArray(indirect->vertex_array);
        gl_name(GL_VERTEX_ARRAY, indirect->vertex_array, "all meshes and their records");
    }
    glBindVertexArray(indirect->vertex_array);
    point_at_pool(store);
    point_at_records(store, 0);
}

// Without culling the planes have no direction, and nothing is outside them.
static void set_frustum(const Frame *frame) {
    const Frustum *frustum = &frame->cull_frustum;
    float inward[4][3] = {0};
    for (int side = 0; frame->settings.strategy.cull != CULL_NONE && side < 4; side++) {
        inward[side][0] = (float)frustum->inward[side].x;
        inward[side][1] = (float)frustum->inward[side].y;
        inward[side][2] = (float)frustum->inward[side].z;
    }
    Vec3 eye = vec3_sub(frustum->eye, frame->lens.eye);
    glUniform3fv(AT_INWARD, 4, inward[0]);
    glUniform3f(AT_CULL_EYE, (float)eye.x, (float)eye.y, (float)eye.z);
    glUniform1f(AT_LIFT, frame->appearing.animate == ANIMATE_DROP ? (float)DROP_HEIGHT : 0);
}

static void dispatch(const Indirect *indirect, GLbitfield barriers) {
    glUniform1ui(AT_SLOTS, indirect->slots);
    glUniform1ui(AT_RUNS, (GLuint)indirect->runs.count);
    glDispatchCompute(work_groups(indirect), 1, 1);
    glMemoryBarrier(barriers);
}

static bool write_commands(Indirect *indirect, const Frame *frame, CullPhase phase, Error *error) {
    static const char *const DEFINES[PHASE_COUNT] = {[PHASE_ALL] = "",
                                                     [PHASE_OCCLUDERS] = "#define OCCLUDERS\n",
                                                     [PHASE_REST] = "#define REST\n"};
    if (!compute_use(&indirect->cull_programs[phase], "cull.comp", DEFINES[phase], error)) {
        return false;
    }
    set_frustum(frame);
    if (phase == PHASE_REST) {
        glUniform2i(AT_PIXELS, indirect->pyramid.width, indirect->pyramid.height);
    }
    dispatch(indirect, GL_SHADER_STORAGE_BARRIER_BIT);
    if (!compute_use(&indirect->command_program, "commands.comp", "", error)) {
        return false;
    }
    glUniform1i(AT_COMPACTS, indirect->counts);
    // The second bit keeps the next phase, or frame, from overwriting verdicts that are still read.
    dispatch(indirect, GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    return true;
}

static bool draw_phase(Indirect *indirect, const IndirectPass *pass, CullPhase phase,
                       uint64_t triangles, Error *error) {
    gl_group_begin("cull");
    bool written = write_commands(indirect, pass->frame, phase, error);
    gl_group_end();
    if (!written) {
        return false;
    }
    glUseProgram(pass->program);
    pass_count_draw(&pass->pass, phase, triangles);
    const void *first = buffer_offset(COMMANDS_START);
    if (indirect->counts) {
        glBindBuffer(GL_PARAMETER_BUFFER_ARB, indirect->commands.name);
        glMultiDrawElementsIndirectCountARB(GL_TRIANGLES, GL_UNSIGNED_INT, first, 0,
                                            (GLsizei)indirect->slots, COMMAND_BYTES);
        glBindBuffer(GL_PARAMETER_BUFFER_ARB, 0); // Mesa would count any later multi-draw by it
    } else {
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, first, (GLsizei)indirect->slots,
                                    COMMAND_BYTES);
    }
    return true;
}

bool indirect_draw(Indirect *indirect, const IndirectPass *pass, const DrawList *draws,
                   Error *error) {
    uint64_t triangles = 0;
    if (!list_runs(indirect, pass->pass.store, draws, &triangles)) {
        return fail_memory(error);
    }
    if (indirect->slots == 0) {
        return true;
    }
    bind_buffers(indirect, pass);
    if (!device_had_memory(error)) {
        return false;
    }
    if (pass->frame->settings.strategy.cull != CULL_HIZ) {
        return draw_phase(indirect, pass, PHASE_ALL, triangles, error);
    }
    double floor_below = pass->frame->lens.eye.y - indirect->lowest_cm / 100.0;
    return draw_phase(indirect, pass, PHASE_OCCLUDERS, triangles, error) &&
           depth_pyramid_build(&indirect->pyramid, pass->target, floor_below, error) &&
           draw_phase(indirect, pass, PHASE_REST, 0, error);
}

void indirect_free(Indirect *indirect) {
    glDeleteVertexArrays(1, &indirect->vertex_array);
    glDeleteBuffers(1, &indirect->run_buffer.name);
    glDeleteBuffers(1, &indirect->verdicts.name);
    glDeleteBuffers(1, &indirect->commands.name);
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        glDeleteProgram(indirect->cull_programs[phase]);
    }
    glDeleteProgram(indirect->command_program);
    depth_pyramid_free(&indirect->pyramid);
    array_free(&indirect->runs);
}
