#include "io/exporter.h"

#include "base/numbers.h"
#include "io/glb_json.h"

#include <assert.h>
#include <errno.h>
#include <float.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "buffers are written as they lie in memory");

enum { GLB_MAGIC = 0x46546C67, JSON_CHUNK = 0x4E4F534A, BINARY_CHUNK = 0x004E4942 };
enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

static bool fail_records(const Glb *glb) {
    return fail(glb->exporter->error, STATUS_FAILED, "cannot use a temporary file: %s",
                strerror(errno));
}

static PartRecord record_part(const Model *model, const ModelPart *part, int material) {
    PartRecord record = {material,
                         part->vertex_count,
                         part->index_count,
                         {FLT_MAX, FLT_MAX, FLT_MAX},
                         {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const float *position = model->vertices.items[part->first_vertex + i].position;
        for (int axis = 0; axis < 3; axis++) {
            record.low[axis] = (float)min_real(record.low[axis], position[axis]);
            record.high[axis] = (float)max_real(record.high[axis], position[axis]);
        }
    }
    return record;
}

// A shape's mesh comes with the first node that has it. False when memory runs out.
static bool find_mesh(Glb *glb, const ExportNode *node, uint64_t *mesh) {
    bool shared = node->model && node->shape != NO_SHAPE;
    while (shared && glb->shape_meshes.count <= (size_t)node->shape) {
        if (!array_push(&glb->shape_meshes, NO_MESH)) {
            return fail_memory(glb->exporter->error);
        }
    }
    *mesh = shared ? glb->shape_meshes.items[node->shape] : NO_MESH;
    return true;
}

static bool record_mesh(Glb *glb, const ExportNode *node, NodeRecord *record) {
    const Model *model = node->model;
    if (node->shape != NO_SHAPE) {
        glb->shape_meshes.items[node->shape] = glb->mesh_count;
    }
    record->mesh = glb->mesh_count++;
    record->part_count = model->part_count;
    for (int i = 0; i < model->part_count; i++) {
        const ModelPart *part = &model->parts[i];
        record->parts[i] = record_part(
            model, part, export_materials_find(&glb->exporter->materials, part->tinted));
    }
    glb->part_count += (uint64_t)model->part_count;
    glb->geometry_bytes +=
        model->vertices.count * sizeof(ModelVertex) + model->indices.count * sizeof(uint32_t);
    return glb->geometry_bytes <= UINT32_MAX || exporter_refuse(glb->exporter);
}

static bool record_node(void *context, const ExportNode *node) {
    Glb *glb = context;
    NodeRecord record;
    memset(&record, 0, record_size(0));
    record.transform = node->axes;
    record.transform.origin = vec3_sub(node->origin, node->parent_origin);
    record.top = node->top;
    record.first_child = glb->node_count++ + node->first_child;
    record.child_count = node->child_count;
    record.name_size = strlen(node->name) + 1;
    record.title_size = strlen(node->title) + 1;
    if (!find_mesh(glb, node, &record.mesh) ||
        (node->model && record.mesh == NO_MESH && !record_mesh(glb, node, &record))) {
        return false;
    }
    return (fwrite(&record, record_size(record.part_count), 1, glb->records) == 1 &&
            fwrite(node->name, record.name_size, 1, glb->records) == 1 &&
            fwrite(node->title, record.title_size, 1, glb->records) == 1) ||
           fail_records(glb);
}

static bool put(const Glb *glb, const void *bytes, size_t size) {
    return size == 0 || output_write(&glb->exporter->output, bytes, size, glb->exporter->error);
}

// Each primitive has accessors of its own, so its indices count from its first vertex.
static bool put_indices(const Glb *glb, const Model *model, const ModelPart *part) {
    uint32_t batch[4096];
    for (uint32_t done = 0; done < part->index_count;) {
        size_t count = 0;
        for (; count < COUNT_OF(batch) && done < part->index_count; count++, done++) {
            batch[count] = model->indices.items[part->first_index + done] - part->first_vertex;
        }
        if (!put(glb, batch, count * sizeof *batch)) {
            return false;
        }
    }
    return true;
}

static bool put_mesh(void *context, const ExportNode *node) {
    Glb *glb = context;
    const Model *model = node->model;
    if (!model ||
        (node->shape != NO_SHAPE && glb->shape_meshes.items[node->shape] < glb->meshes_put)) {
        return true;
    }
    glb->meshes_put++;
    bool ok = put(glb, model->vertices.items, model->vertices.count * sizeof(ModelVertex));
    for (int i = 0; ok && i < model->part_count; i++) {
        ok = put_indices(glb, model, &model->parts[i]);
    }
    return ok;
}

static bool put_buffer(Glb *glb) {
    uint32_t header[] = {(uint32_t)glb_buffer_bytes(glb), BINARY_CHUNK};
    bool ok = put(glb, header, sizeof header) && exporter_pass(glb->exporter, put_mesh, glb);
    for (int i = 0; ok && i < export_image_count(&glb->exporter->materials); i++) {
        Png image = export_image(&glb->exporter->materials, i);
        ok = put(glb, image.bytes, image.size) && put(glb, "\0\0", padded(image.size) - image.size);
    }
    return ok && put(glb, glb->flight.values, flight_bytes(&glb->flight));
}

static bool put_file(Glb *glb) {
    uint64_t json = glb_write_json(glb, NULL);
    uint64_t buffer = glb_buffer_bytes(glb);
    uint64_t total = HEADER_BYTES + CHUNK_HEADER_BYTES + padded(json) +
                     (buffer > 0 ? CHUNK_HEADER_BYTES + buffer : 0);
    if (json == 0) {
        return fail_records(glb);
    }
    if (total > UINT32_MAX) {
        return exporter_refuse(glb->exporter);
    }
    uint32_t header[] = {GLB_MAGIC, 2, (uint32_t)total, (uint32_t)padded(json), JSON_CHUNK};
    return put(glb, header, sizeof header) &&
           (glb_write_json(glb, glb->exporter->output.file) == json || fail_records(glb)) &&
           put(glb, "   ", padded(json) - json) && (buffer == 0 || put_buffer(glb));
}

bool write_glb(Exporter *exporter) {
    Glb glb = {.exporter = exporter, .records = tmpfile()};
    if (!glb.records) {
        return fail_records(&glb);
    }
    bool done =
        exporter_pass(exporter, record_node, &glb) &&
        export_materials_encode_images(&exporter->materials, exporter->desc, exporter->error) &&
        (flight_pack(&glb.flight, &exporter->desc->flight) || fail_memory(exporter->error)) &&
        put_file(&glb);
    array_free(&glb.shape_meshes);
    free(glb.flight.values);
    fclose(glb.records);
    return done;
}
