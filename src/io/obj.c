#include "base/system/files.h"
#include "io/exporter.h"

#include "base/folder.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/numbers.h"
#include "base/text.h"
#include "kit/colour.h"
#include "map/map_city.h"

#include <ctype.h>
#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <strings.h>

enum { MAX_LINE_BYTES = 2 * MAX_MAP_TEXT, FLUSH_BYTES = 1 << 15, UV_DIGITS = 4, UV_UNIT = 10000 };
enum { NORMAL_DIGITS = 5, NORMAL_UNIT = 100000, REMEMBERED_NORMALS = 256 };

// A normal that has been written, and so can be used again.
typedef struct ObjNormal {
    int32_t xyz[3];
    uint32_t number; // from 1
} ObjNormal;

typedef struct Obj {
    Exporter *exporter;
    uint64_t vertices;                        // written so far
    uint32_t normals;                         // likewise
    ObjNormal remembered[REMEMBERED_NORMALS]; // by their hashes
    ARRAY(uint32_t) normal_numbers;           // of the node's vertices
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

static uint32_t put_normal(Obj *obj, const float normal[3]) {
    int32_t xyz[3];
    uint32_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        xyz[axis] = (int32_t)lrintf(normal[axis] * NORMAL_UNIT);
        hash = (hash + (uint32_t)xyz[axis]) * 2654435761U;
    }
    ObjNormal *known = &obj->remembered[(hash >> 16) % REMEMBERED_NORMALS];
    if (known->number == 0 || memcmp(known->xyz, xyz, sizeof xyz) != 0) {
        *known = (ObjNormal){{xyz[0], xyz[1], xyz[2]}, ++obj->normals};
        for (int axis = 0; axis < 3; axis++) {
            put_number(obj, axis == 0 ? "vn " : " ", xyz[axis], NORMAL_DIGITS);
        }
        put_text(obj, "\n");
    }
    return known->number;
}

// In centimetres where that is exact, as all over an unturned building, and else in tenths of a
// millimetre.
static void put_coordinate(Obj *obj, const char *before, double origin, double metres) {
    int64_t fine = llrint(origin * 1e4) + llrint(metres * 1e4);
    if (fine % 100 == 0) {
        put_number(obj, before, fine / 100, 2);
    } else {
        put_number(obj, before, fine, 4);
    }
}

// An .obj shares no mesh, so each is written where it stands.
static bool put_vertex(Obj *obj, const ModelVertex *vertex, const ExportNode *node) {
    ModelVertex placed =
        node->shape != NO_SHAPE ? model_vertex_moved(vertex, &node->axes) : *vertex;
    obj->normal_numbers.items[obj->normal_numbers.count++] = put_normal(obj, placed.normal);
    put_coordinate(obj, "v ", node->origin.x, placed.position[0]);
    put_coordinate(obj, " ", node->origin.y, placed.position[1]);
    put_coordinate(obj, " ", node->origin.z, placed.position[2]);
    put_number(obj, "\nvt ", llrint((double)vertex->uv[0] * UV_UNIT), UV_DIGITS);
    put_number(obj, " ", -llrint((double)vertex->uv[1] * UV_UNIT), UV_DIGITS); // v runs up here
    return end_line(obj);
}

static bool put_part(Obj *obj, const Model *model, const ModelPart *part, bool mirrored) {
    const ExportMaterials *materials = &obj->exporter->materials;
    MaterialName name = own_material(materials, part->tinted)
                            ? own_material_name(materials, part->tinted)
                            : material_name(part->tinted);
    put_text(obj, "usemtl ");
    put_text(obj, name.text);
    bool ok = end_line(obj);
    for (uint32_t i = 0; ok && i < part->index_count; i++) {
        uint32_t index =
            model->indices.items[part->first_index + (mirrored ? part->index_count - 1 - i : i)];
        int64_t number = (int64_t)obj->vertices + index + 1;
        put_number(obj, i % 3 == 0 ? "f " : " ", number, 0);
        put_number(obj, "/", number, 0);
        put_number(obj, "/", obj->normal_numbers.items[index], 0);
        ok = i % 3 < 2 || end_line(obj);
    }
    return ok;
}

// A map's id is a stranger's text, and must stay one word on one line.
static void put_name(Obj *obj, const char *name) {
    put_text(obj, "o ");
    for (; *name; name++) {
        bool harmful = (unsigned char)*name <= ' ' || strchr("#\\", *name);
        obj->text[obj->length++] = (char)(harmful ? '_' : *name);
    }
}

static bool put_node(void *context, const ExportNode *node) {
    Obj *obj = context;
    const Model *model = node->model;
    if (!model) {
        return true;
    }
    if (obj->vertices + model->vertices.count > INT32_MAX) {
        return exporter_refuse(obj->exporter);
    }
    obj->normal_numbers.count = 0;
    if (!array_reserve(&obj->normal_numbers, model->vertices.count)) {
        return fail_memory(obj->exporter->error);
    }
    put_name(obj, node->name);
    bool ok = end_line(obj);
    for (size_t i = 0; ok && i < model->vertices.count; i++) {
        ok = put_vertex(obj, &model->vertices.items[i], node);
    }
    for (int i = 0; ok && i < model->part_count; i++) {
        ok = put_part(obj, model, &model->parts[i], affine_determinant(&node->axes) < 0);
    }
    obj->vertices += model->vertices.count;
    return ok;
}

// A file beside the .obj.
typedef struct Companion {
    char path[PATH_MAX + 2 * EXPORT_NAME_SIZE];
    int name_at; // within the path
} Companion;

// Neither an .obj nor an .mtl can quote a name, so it keeps no space, comment sign or leading dash.
// One that is changed gains a hash, lest "a b.obj" replace the companions of "a_b.obj".
static Companion companion(const char *obj_path, const char *joint, const char *name,
                           const char *type) {
    Companion file;
    int length = (int)min_size(strlen(obj_path) - strlen(".obj"), PATH_MAX);
    snprintf(file.path, sizeof file.path, "%.*s", length, obj_path);
    file.name_at = (int)(base_name(file.path) - file.path);
    uint64_t hash = 0;
    bool changed = false;
    for (int i = file.name_at; i < length; i++) {
        hash = mix(hash, (unsigned char)file.path[i]);
        if (strchr(" #\\\"", file.path[i]) || (i == file.name_at && file.path[i] == '-')) {
            file.path[i] = '_';
            changed = true;
        }
    }
    if (changed) {
        length += snprintf(file.path + length, 6, "-%04x", (unsigned)(hash & 0xffff));
    }
    snprintf(file.path + length, sizeof file.path - (size_t)length, "%s%s.%s", joint, name, type);
    return file;
}

static Companion materials_file(const char *obj_path) {
    return companion(obj_path, "", "", "mtl");
}

// Some importers multiply an image by Kd and others ignore Kd, so each tint has an image of its
// own.
static Companion image_file(const char *obj_path, TintedMaterial tinted) {
    bool plain = memcmp(tinted.tint, untinted(0).tint, sizeof tinted.tint) == 0;
    ExportMaterial info = export_material(tinted.material);
    MaterialName name = material_name(tinted);
    return companion(obj_path, "_", plain ? info.name : name.text, "png");
}

static Companion own_image_file(const char *obj_path, size_t index) {
    char name[EXPORT_NAME_SIZE];
    snprintf(name, sizeof name, "model-%zu", index);
    return companion(obj_path, "_", name, "png");
}

// Which tints and models there will be is not known yet, but only a file that exists can be in the
// way.
static void list_tinted_images(const char *obj_path, RunFiles *files) {
    Companion file = materials_file(obj_path);
    file.path[file.name_at] = '\0';
    FolderListing names;
    files->incomplete |= !folder_list(file.name_at ? file.path : ".", &names) && errno == ENOMEM;
    for (int material = 0; material <= EXPORT_MATERIAL_COUNT; material++) {
        bool own = material == EXPORT_MATERIAL_COUNT;
        Companion any =
            companion(obj_path, "_", own ? "model" : export_material(material).name, "");
        size_t stem = strlen(any.path + any.name_at) - 1;
        for (size_t i = 0; (own || export_material_is_tinted(material)) && i < names.count; i++) {
            const char *name = names.items[i];
            if (strncasecmp(name, any.path + any.name_at, stem) == 0 && name[stem] == '-' &&
                ends_with(name, ".png")) {
                snprintf(file.path + file.name_at, sizeof file.path - (size_t)file.name_at, "%s",
                         name);
                run_files_add(files, FILE_WRITTEN, "the export's images", file.path);
            }
        }
    }
    folder_listing_free(&names);
}

bool obj_list_companions(const char *path, RunFiles *files, Error *error) {
    Companion materials = materials_file(path);
    for (const char *letter = materials.path + materials.name_at; *letter; letter++) {
        if (iscntrl((unsigned char)*letter)) {
            return fail(error, STATUS_BAD_INPUT,
                        "cannot export %s: an .obj cannot name its .mtl with a control character",
                        path);
        }
    }
    run_files_add(files, FILE_WRITTEN, "the export's materials", materials.path);
    for (int material = 0; material < EXPORT_MATERIAL_COUNT; material++) {
        run_files_add(files, FILE_WRITTEN, "the export's images",
                      image_file(path, untinted((Material)material)).path);
    }
    list_tinted_images(path, files);
    return true;
}

typedef struct ImageSaving {
    Exporter *exporter;
    const TextureSet *textures;
    atomic_bool failed;
} ImageSaving;

static void save_image(void *context, size_t index, int worker) {
    (void)worker;
    ImageSaving *saving = context;
    const ExportMaterials *materials = &saving->exporter->materials;
    TintedMaterial tinted = materials->list.items[index], opaque = tinted;
    opaque.clear = false;
    bool shared =
        tinted.clear && export_materials_find(materials, opaque) < (int)materials->list.count;
    if (shared || saving->failed || own_material(materials, tinted)) {
        return;
    }
    Error error;
    Output output;
    bool saved =
        keep_going(&error) &&
        output_open(&output, image_file(saving->exporter->desc->path, tinted).path, &error) &&
        output_finish(&output, export_image_write(output.file, tinted, saving->textures, &error),
                      &error);
    if (!saved && !atomic_exchange(&saving->failed, true) && saving->exporter->error) {
        *saving->exporter->error = error;
    }
}

static void print_material(const Obj *obj, TintedMaterial tinted, FILE *file) {
    Companion image = image_file(obj->exporter->desc->path, tinted);
    fprintf(file, "\nnewmtl %s\nKd 1 1 1\n%s\nmap_Kd %s\n", material_name(tinted).text,
            material_is_glossy(tinted) ? "Ks 0.5 0.5 0.5\nNs 800\nillum 2"
                                       : "Ks 0 0 0\nNs 10\nillum 1",
            image.path + image.name_at);
    if (tinted.clear) {
        fprintf(file, "map_d %s\n", image.path + image.name_at);
    }
    if (material_glows(tinted)) {
        fputs("Ke 1 1 1\n", file);
    }
}

static bool save_own_images(const Exporter *exporter) {
    const ExportMaterials *materials = &exporter->materials;
    Error *error = exporter->error;
    bool saved = true;
    for (size_t i = 0; saved && i < materials->own_images.count; i++) {
        Output output;
        saved =
            output_open(&output, own_image_file(exporter->desc->path, i).path, error) &&
            output_finish(&output,
                          own_image_write(output.file, materials->own_images.items[i].image, error),
                          error);
    }
    return saved;
}

static void print_own_material(const Obj *obj, TintedMaterial tinted, FILE *file) {
    const ExportMaterials *materials = &obj->exporter->materials;
    const OwnMaterial *own = own_material(materials, tinted);
    const ModelMaterial *material = own->material;
    fprintf(file, "\nnewmtl %s\nKd %.4f %.4f %.4f\nd %.4f\nillum 1\n",
            own_material_name(materials, tinted).text, srgb_to_linear(tinted.tint[0] / 255.0),
            srgb_to_linear(tinted.tint[1] / 255.0), srgb_to_linear(tinted.tint[2] / 255.0),
            material->alpha == ALPHA_BLENDED ? material->colour.a / 255.0 : 1);
    if (own->image != NO_IMAGE) {
        Companion image =
            own_image_file(obj->exporter->desc->path, (size_t)(own->image - EXPORT_MATERIAL_COUNT));
        fprintf(file, "map_Kd %s\n", image.path + image.name_at);
        if (material->alpha != ALPHA_OPAQUE) {
            fprintf(file, "map_d %s\n", image.path + image.name_at);
        }
    }
}

static void print_materials(const Obj *obj, FILE *file) {
    fputs("# citymark " CITYMARK_VERSION "\n", file);
    for (size_t i = 0; i < obj->exporter->materials.list.count; i++) {
        TintedMaterial tinted = obj->exporter->materials.list.items[i];
        (own_material(&obj->exporter->materials, tinted) ? print_own_material
                                                         : print_material)(obj, tinted, file);
    }
}

static bool save_materials(const Obj *obj) {
    Exporter *exporter = obj->exporter;
    ExportMaterials *materials = &exporter->materials;
    ImageSaving saving = {
        exporter, export_materials_textures(materials, exporter->desc, exporter->error), false};
    if (!saving.textures) {
        return false;
    }
    pool_for(exporter->desc->pool, materials->list.count, save_image, &saving);
    Output output;
    if (saving.failed || !save_own_images(exporter) ||
        !output_open(&output, materials_file(exporter->desc->path).path, exporter->error)) {
        return false;
    }
    print_materials(obj, output.file);
    return output_commit(&output, exporter->error);
}

bool write_obj(Exporter *exporter) {
    Obj obj = {.exporter = exporter};
    Companion materials = materials_file(exporter->desc->path);
    const char *credit = city_credit(exporter->desc->city);
    if (credit) {
        fprintf(exporter->output.file, "# %s\n", credit);
    }
    const Map *map = city_map(exporter->desc->city);
    if (map) {
        fprintf(exporter->output.file, "# x and -z are the easting and northing in %s\n",
                projection_definition(&map->projection).text);
    }
    fprintf(exporter->output.file, "# citymark " CITYMARK_VERSION "\nmtllib %s\n",
            materials.path + materials.name_at);
    bool written = exporter_pass(exporter, put_node, &obj) && flush(&obj) && save_materials(&obj);
    array_free(&obj.normal_numbers);
    return written;
}
