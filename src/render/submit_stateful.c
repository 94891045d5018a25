#include "render/submit_stateful.h"

// A kind of material is a role. A facade has several materials, and keeps the general program.
enum { KIND_FACADE = ROLE_COUNT, KINDS };

// What is bound, so that no call repeats the one before. The transform is set regardless.
typedef struct Submitter {
    Stateful *stateful;
    const StatefulPass *setup;
    Error *error;
    Variant programs[KINDS];
    const Variant *program;
    GLuint texture, vertex_array; // the second stays 0 for meshes in the shared buffer
} Submitter;

static int kind_of(int surface) {
    return surface < MATERIAL_COUNT ? MATERIALS[surface].role : KIND_FACADE;
}

static bool switch_program(Submitter *submitter, int kind) {
    const Variant *general = &submitter->setup->variant;
    Variant *program = &submitter->programs[kind];
    if (submitter->program->program == program->program) {
        return true;
    }
    if (program->program) {
        glUseProgram(program->program);
    } else if (!variant_use(submitter->setup->variants, general->shader,
                            general->features | feature_of_role(kind), program, submitter->error)) {
        return false;
    }
    submitter->program = program;
    return true;
}

static bool submit(Submitter *submitter, const StoredMesh *mesh, const Submesh *submesh) {
    const StatefulPass *setup = submitter->setup;
    DrawState state = setup->strategy->state;
    // The plain shaders know no materials.
    if (state == STATE_PROGRAM && setup->variant.shader == SHADER_SURFACE &&
        !switch_program(submitter, kind_of(submesh->material))) {
        return false;
    }
    if (state >= STATE_TEXTURE) {
        GLuint texture =
            own_texture(&submitter->stateful->own, setup->materials, (Material)submesh->material);
        if (texture != submitter->texture) {
            glBindTexture(GL_TEXTURE_2D_ARRAY, submitter->texture = texture);
        }
    }
    const GpuMesh *baked = &mesh->baked.items[submesh->buffer];
    if (baked->block.vertex_array != submitter->vertex_array) {
        glBindVertexArray(submitter->vertex_array = baked->block.vertex_array);
    }
    size_t number = (size_t)(submesh - mesh->submeshes.items);
    if (state == STATE_BLOCK) {
        const BufferPool *table = &setup->pass.store->transforms;
        glBindBufferRange(GL_UNIFORM_BUFFER, BINDING_TRANSFORM, table->shared,
                          (GLintptr)(mesh->transforms.block.offset + number * table->unit),
                          sizeof(DrawTransform));
    } else {
        DrawTransform own = submesh_transform(mesh, submesh);
        glUniform4ui(submitter->program->transform, own.words[0], own.words[1], own.words[2],
                     own.words[3]);
    }
    pass_count_draw(&setup->pass, mesh->identity + number, submesh->index_count / 3);
    glDrawElementsBaseVertex(
        GL_TRIANGLES, (GLsizei)submesh->index_count, GL_UNSIGNED_INT,
        buffer_offset(baked->index_offset + submesh->first_index * sizeof(uint32_t)),
        baked->base_vertex);
    return true;
}

static bool submit_by_depth(Submitter *submitter, const DrawList *draws) {
    for (size_t i = 0; i < draws->count; i++) {
        const StoredMesh *mesh = stored_mesh(submitter->setup->pass.store, draws->items[i].mesh);
        for (size_t j = 0; j < mesh->submeshes.count; j++) {
            if (!submit(submitter, mesh, &mesh->submeshes.items[j])) {
                return false;
            }
        }
    }
    return true;
}

// A counting sort by kind and then material. Within a material, draws stay from front to back.
static bool sort_by_state(Stateful *stateful, const MeshStore *store, const DrawList *draws) {
    size_t next[MAX_SURFACES] = {0};
    for (size_t i = 0; i < draws->count; i++) {
        const StoredMesh *mesh = stored_mesh(store, draws->items[i].mesh);
        for (size_t j = 0; j < mesh->submeshes.count; j++) {
            next[mesh->submeshes.items[j].material]++;
        }
    }
    size_t total = 0;
    for (int kind = 0; kind < KINDS; kind++) {
        for (int surface = 0; surface < MAX_SURFACES; surface++) {
            if (kind_of(surface) == kind) {
                total += next[surface];
                next[surface] = total - next[surface];
            }
        }
    }
    stateful->queue.count = 0;
    if (!array_reserve(&stateful->queue, total)) {
        return false;
    }
    for (size_t i = 0; i < draws->count; i++) {
        const StoredMesh *mesh = stored_mesh(store, draws->items[i].mesh);
        for (size_t j = 0; j < mesh->submeshes.count; j++) {
            const Submesh *submesh = &mesh->submeshes.items[j];
            stateful->queue.items[next[submesh->material]++] = (QueuedDraw){mesh, submesh};
        }
    }
    stateful->queue.count = total;
    return true;
}

static bool submit_by_state(Submitter *submitter, const DrawList *draws) {
    Stateful *stateful = submitter->stateful;
    if (!sort_by_state(stateful, submitter->setup->pass.store, draws)) {
        return fail_memory(submitter->error);
    }
    for (size_t i = 0; i < stateful->queue.count; i++) {
        if (!submit(submitter, stateful->queue.items[i].mesh, stateful->queue.items[i].submesh)) {
            return false;
        }
    }
    return true;
}

bool stateful_draw(Stateful *stateful, const StatefulPass *pass, const DrawList *draws,
                   Error *error) {
    Submitter submitter = {stateful, pass, error, .program = &pass->variant};
    submitter.programs[KIND_FACADE] = pass->variant;
    bool textured = pass->strategy->state >= STATE_TEXTURE;
    if (textured) {
        glActiveTexture(GL_TEXTURE0 + UNIT_TEXTURES);
        glBindBufferBase(GL_UNIFORM_BUFFER, BINDING_SURFACES, own_surfaces(&stateful->own));
    }
    bool drawn =
        (pass->strategy->sort == SORT_STATE ? submit_by_state : submit_by_depth)(&submitter, draws);
    if (textured) {
        glBindBufferBase(GL_UNIFORM_BUFFER, BINDING_SURFACES, pass->materials->surfaces);
        glBindTexture(GL_TEXTURE_2D_ARRAY, pass->materials->textures);
    }
    return drawn;
}

void stateful_free(Stateful *stateful) {
    own_textures_free(&stateful->own);
    array_free(&stateful->queue);
}
