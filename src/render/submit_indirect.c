#include "render/submit.h"

#include "render/program.h"

enum { WORK_GROUP = 64 };

static IndirectCommand command_for(const StoredMesh *mesh, const Bounds *bounds, Vec3 eye,
                                   size_t number) {
    const GpuMesh *baked = mesh->baked.items;
    Vec3 min = vec3_sub(bounds->min, eye);
    Vec3 max = vec3_sub(bounds->max, eye);
    return (IndirectCommand){
        .index_count = baked->index_count,
        .instance_count = 1,
        .first_index = baked->index_offset / sizeof(uint32_t),
        .base_vertex = baked->block.offset / sizeof(Vertex),
        .base_instance = (uint32_t)number,
        .origin = mesh->origin,
        .bounds = {(float)min.x, (float)min.y, (float)min.z, (float)max.x, (float)max.y,
                   (float)max.z},
    };
}

static bool cull_commands(Indirect *indirect, const Frustum *frustum, Error *error) {
    if (!indirect->cull_program) {
        indirect->cull_program = program_create(&(ProgramDesc){.compute = "cull.comp"}, error);
    }
    GLuint program = indirect->cull_program;
    if (!program) {
        return false;
    }
    float inward[4][3];
    for (int side = 0; side < 4; side++) {
        inward[side][0] = (float)frustum->inward[side].x;
        inward[side][1] = (float)frustum->inward[side].y;
        inward[side][2] = (float)frustum->inward[side].z;
    }
    GLuint count = (GLuint)indirect->commands.count;
    glUseProgram(program);
    glUniform3fv(glGetUniformLocation(program, "inward"), 4, inward[0]);
    glUniform1ui(glGetUniformLocation(program, "command_count"), count);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, indirect->buffer.name);
    glDispatchCompute((count + WORK_GROUP - 1) / WORK_GROUP, 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    return true;
}

bool indirect_prepare(Indirect *indirect, const MeshStore *store, const Frame *frame,
                      Uploader *uploader, Error *error) {
    if (!indirect->vertex_array) {
        glGenVertexArrays(1, &indirect->vertex_array);
    }
    indirect->commands.count = indirect->triangles = 0;
    for (size_t i = 0; i < frame->buildings.count; i++) {
        const Draw *draw = &frame->buildings.items[i];
        const StoredMesh *mesh = stored_mesh(store, draw->mesh);
        if (mesh->baked.count == 0) {
            continue;
        }
        IndirectCommand command =
            command_for(mesh, &draw->bounds, frame->cull_frustum.eye, indirect->commands.count);
        if (!array_push(&indirect->commands, command)) {
            return fail_memory(error);
        }
        indirect->triangles += command.index_count / 3;
    }
    if (indirect->commands.count == 0) {
        return true;
    }
    upload_whole(uploader, &indirect->buffer, indirect->commands.items,
                 indirect->commands.count * sizeof(IndirectCommand));
    return frame->settings.strategy.cull == CULL_NONE ||
           cull_commands(indirect, &frame->cull_frustum, error);
}

void indirect_draw(const Indirect *indirect, const Pass *pass) {
    if (indirect->commands.count == 0) {
        return;
    }
    glBindVertexArray(indirect->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->store->buffers.shared);
    glBindBuffer(GL_ARRAY_BUFFER, pass->store->buffers.shared);
    glEnableVertexAttribArray(ATTRIBUTE_VERTEX);
    glVertexAttribIPointer(ATTRIBUTE_VERTEX, 3, GL_UNSIGNED_INT, sizeof(Vertex), NULL);
    glBindBuffer(GL_ARRAY_BUFFER, indirect->buffer.name);
    glEnableVertexAttribArray(ATTRIBUTE_ORIGIN);
    glVertexAttribIPointer(ATTRIBUTE_ORIGIN, 2, GL_UNSIGNED_INT, sizeof(IndirectCommand),
                           buffer_offset(offsetof(IndirectCommand, origin)));
    glVertexAttribDivisor(ATTRIBUTE_ORIGIN, 1);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, indirect->buffer.name);
    pass_count_draw(pass, 0, indirect->triangles);
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, NULL,
                                (GLsizei)indirect->commands.count, sizeof(IndirectCommand));
}

void indirect_free(Indirect *indirect) {
    glDeleteVertexArrays(1, &indirect->vertex_array);
    glDeleteBuffers(1, &indirect->buffer.name);
    glDeleteProgram(indirect->cull_program);
    array_free(&indirect->commands);
}
