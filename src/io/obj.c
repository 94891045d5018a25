// Wavefront .obj, with its .mtl and images beside it.
#include "io/exporter.h"

#include <ctype.h>
#include <string.h>

enum { MAX_LINE_BYTES = 128, FLUSH_BYTES = 1 << 15, UV_DIGITS = 4, UV_UNIT = 10000 };

// Every normal has components of -1, 0 or 1 before it is scaled, so all are listed once.
enum { NORMAL_COUNT = 3 * 3 * 3 - 1 };

typedef struct Obj {
    Exporter *exporter;
    int folder_length, stem_length; // within the path
    uint64_t vertices;              // written so far
    // Vertices and faces are formatted here, as printf would take most of the export's time.
    char text[FLUSH_BYTES + MAX_LINE_BYTES];
    size_t length;
} Obj;

static void put_text(Obj *obj, const char *text) {
    while (*text) {
        obj->text[obj->length++] = *text++;
    }
}

// Prints value / 10^decimals.
static void put_number(Obj *obj, const char *before, int64_t value, int decimals) {
    char digits[24];
    int count = 0;
    for (uint64_t rest = (uint64_t)llabs(value); rest > 0 || count <= decimals; rest /= 10) {
        digits[count++] = (char)('0' + rest % 10);
    }
    put_text(obj, before);
    put_text(obj, value < 0 ? "-" : "");
    while (count > 0) {
        put_text(obj, count == decimals ? "." : "");
        obj->text[obj->length++] = digits[--count];
    }
}

static bool flush(Obj *obj) {
    size_t length = obj->length;
    obj->length = 0;
    return output_write(&obj->exporter->output, obj->text, length, obj->exporter->error);
}

static bool end_line(Obj *obj) {
    put_text(obj, "\n");
    return obj->length < FLUSH_BYTES || flush(obj);
}

// From 1, skipping the zero vector in the middle.
static int normal_number(const float normal[3]) {
    int code = 0;
    for (int axis = 0; axis < 3; axis++) {
        code = 3 * code + 1 + (normal[axis] > 0) - (normal[axis] < 0);
    }
    return code + (code < NORMAL_COUNT / 2);
}

static void print_normals(FILE *file) {
    for (int x = -1; x <= 1; x++) {
        for (int y = -1; y <= 1; y++) {
            for (int z = -1; z <= 1; z++) {
                if (x || y || z) {
                    Vec3 normal = vec3_unit((Vec3){x, y, z});
                    fprintf(file, "vn %.6g %.6g %.6g\n", normal.x, normal.y, normal.z);
                }
            }
        }
    }
}

static bool put_vertex(Obj *obj, const ModelVertex *vertex, Lot lot) {
    put_number(obj, "v ", lot.x * CELL_CM + lrint(vertex->position[0] * 100.0), 2);
    put_number(obj, " ", lrint(vertex->position[1] * 100.0), 2);
    put_number(obj, " ", lot.z * CELL_CM + lrint(vertex->position[2] * 100.0), 2);
    put_number(obj, "\nvt ", lrint((double)vertex->uv[0] * UV_UNIT), UV_DIGITS);
    put_number(obj, " ", -lrint((double)vertex->uv[1] * UV_UNIT), UV_DIGITS); // v runs up here
    return end_line(obj);
}

static bool put_part(Obj *obj, const Building *building, const Model *model,
                     const ModelPart *part) {
    CoatName name = coat_name(obj->exporter->coats[exporter_coat(obj->exporter, building, part)]);
    put_text(obj, "usemtl ");
    put_text(obj, name.text);
    bool ok = end_line(obj);
    for (uint32_t i = 0; ok && i < part->index_count; i++) {
        uint32_t index = model->indices.items[part->first_index + i];
        int64_t number = (int64_t)obj->vertices + index + 1;
        put_number(obj, i % 3 == 0 ? "f " : " ", number, 0);
        put_number(obj, "/", number, 0);
        put_number(obj, "/", normal_number(model->vertices.items[index].normal), 0);
        ok = i % 3 < 2 || end_line(obj);
    }
    return ok;
}

static bool put_building(void *context, const Building *building, const Model *model) {
    Obj *obj = context;
    if (obj->vertices + model->vertices.count > INT32_MAX) {
        return exporter_refuse(obj->exporter, OBJ_LIMIT);
    }
    put_number(obj, "o ", building->lot.x, 0);
    put_number(obj, ",", building->lot.z, 0);
    bool ok = end_line(obj);
    for (size_t i = 0; ok && i < model->vertices.count; i++) {
        ok = put_vertex(obj, &model->vertices.items[i], building->lot);
    }
    for (int i = 0; ok && i < model->part_count; i++) {
        ok = put_part(obj, building, model, &model->parts[i]);
    }
    obj->vertices += model->vertices.count;
    return ok;
}

// The .obj's path with another ending, or NULL with the error.
static char *sibling_path(const Obj *obj, const char *joint, const char *name, const char *type) {
    char *path;
    if (asprintf(&path, "%.*s%s%s.%s", obj->folder_length + obj->stem_length,
                 obj->exporter->desc->path, joint, name, type) < 0) {
        fail_memory(obj->exporter->error);
        return NULL;
    }
    return path;
}

// A map's line in an .mtl has no quoting, so its name keeps no space, comment sign or leading dash.
static char *image_path(const Obj *obj, int material) {
    ExportMaterial info = export_material(material);
    char *path = sibling_path(obj, "_", info.name, "png");
    for (int i = 0; path && i < obj->stem_length; i++) {
        char *letter = &path[obj->folder_length + i];
        if (strchr(" #\\\"", *letter) || (i == 0 && *letter == '-')) {
            *letter = '_';
        }
    }
    return path;
}

static bool save_image(const Obj *obj, int material) {
    Error *error = obj->exporter->error;
    Png image = obj->exporter->images[material];
    char *path = image_path(obj, material);
    Output output;
    bool saved =
        path && output_open(&output, path, error) &&
        output_finish(&output, output_write(&output, image.bytes, image.size, error), error);
    free(path);
    return saved;
}

static bool print_materials(const Obj *obj, FILE *file) {
    fputs("# citymark " CITYMARK_VERSION "\n", file);
    for (int i = 0; i < obj->exporter->coat_count; i++) {
        Coat coat = obj->exporter->coats[i];
        CoatName name = coat_name(coat);
        const uint8_t *rgb = COLOURS[coat.colour].rgb;
        char *image = image_path(obj, coat.material);
        if (!image) {
            return false;
        }
        fprintf(file, "\nnewmtl %s\nKd %.4f %.4f %.4f\n%s\nmap_Kd %s\n", name.text, rgb[0] / 255.0,
                rgb[1] / 255.0, rgb[2] / 255.0,
                coat.material == MATERIAL_GLASS ? "Ks 0.5 0.5 0.5\nNs 800\nillum 2"
                                                : "Ks 0 0 0\nNs 10\nillum 1",
                image + obj->folder_length);
        free(image);
    }
    return true;
}

static bool save_materials(const Obj *obj) {
    Exporter *exporter = obj->exporter;
    bool saved = exporter_encode_images(exporter);
    for (int material = 0; saved && material < EXPORT_MATERIAL_COUNT; material++) {
        saved = !exporter->images[material].bytes || save_image(obj, material);
    }
    char *path = saved ? sibling_path(obj, "", "", "mtl") : NULL;
    Output output;
    saved = path && output_open(&output, path, exporter->error) &&
            output_finish(&output, print_materials(obj, output.file), exporter->error);
    free(path);
    return saved;
}

bool write_obj(Exporter *exporter) {
    const char *path = exporter->desc->path;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    for (const char *letter = name; *letter; letter++) {
        if (iscntrl((unsigned char)*letter)) {
            return fail(exporter->error, STATUS_BAD_INPUT,
                        "cannot export %s: an .obj cannot name its .mtl with a control character",
                        path);
        }
    }
    Obj obj = {.exporter = exporter,
               .folder_length = (int)(name - path),
               .stem_length = (int)(strlen(name) - strlen(".obj"))};
    fprintf(exporter->output.file, "# citymark " CITYMARK_VERSION "\nmtllib %.*s.mtl\n",
            obj.stem_length, name);
    print_normals(exporter->output.file);
    return exporter_pass(exporter, put_building, &obj) && flush(&obj) && save_materials(&obj);
}
