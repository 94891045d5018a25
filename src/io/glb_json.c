// The JSON of a .glb. It is printed rather than built as a tree, because it grows with the city.
#include "io/glb_json.h"
#include "base/numbers.h"
#include "map/map_city.h"

#include <inttypes.h>

enum { GL_UNSIGNED_INT = 5125, GL_FLOAT = 5126, GL_LINEAR = 9729, GL_LINEAR_MIPMAP_LINEAR = 9987 };
enum { GL_ARRAY_BUFFER = 34962, GL_ELEMENT_ARRAY_BUFFER = 34963 };
enum { ACCESSORS_A_PART = 4, VIEWS_A_BUILDING = 2 };

typedef struct Json {
    const Glb *glb;
    FILE *file;
    uint64_t size;
    bool unreadable;
    char text[512]; // of one print

    // Of the buildings listed so far in the open array.
    uint64_t buildings, parts, bytes;
} Json;

static void put_text(Json *json, int length) {
    json->size += (size_t)length;
    if (json->file) {
        fwrite(json->text, 1, (size_t)length, json->file);
    }
}

#define print(json, ...) put_text(json, snprintf((json)->text, sizeof(json)->text, __VA_ARGS__))

static const char *comma(uint64_t position) {
    return position > 0 ? "," : "";
}

static void list_buildings(Json *json, void (*describe)(Json *, const BuildingOutline *)) {
    FILE *outlines = json->glb->outlines;
    json->buildings = json->parts = json->bytes = 0;
    json->unreadable |= fseek(outlines, 0, SEEK_SET) != 0;
    while (!json->unreadable && json->buildings < json->glb->exporter->totals.buildings) {
        BuildingOutline outline;
        if (fread(&outline, outline_size(0), 1, outlines) != 1 ||
            fread(outline.parts, sizeof(PartOutline), (size_t)outline.part_count, outlines) !=
                (size_t)outline.part_count) {
            json->unreadable = true;
            return;
        }
        print(json, "%s", comma(json->buildings));
        describe(json, &outline);
        json->buildings++;
        json->parts += (uint64_t)outline.part_count;
    }
}

// UTF-8 as a JSON string.
static void print_text(Json *json, const char *text) {
    print(json, "\"");
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
            print(json, "\\u%04x", (unsigned)*text);
        } else {
            print(json, "%c", *text);
        }
    }
    print(json, "\"");
}

static void print_name(Json *json, const BuildingOutline *outline) {
    MappedBuilding about;
    print(json, "\"name\":");
    if (!outline->mapped ||
        !city_mapped_building(json->glb->exporter->desc->city, outline->x, outline->z, &about)) {
        print(json, "\"%d,%d\"", outline->x, outline->z);
        return;
    }
    print_text(json, about.id.text);
    if (*about.name) {
        print(json, ",\"extras\":{\"name\":");
        print_text(json, about.name);
        print(json, "}");
    }
}

static void describe_node(Json *json, const BuildingOutline *outline) {
    print(json, "{");
    print_name(json, outline);
    print(json, ",\"mesh\":%" PRIu64 ",\"translation\":[%d,0,%d]}", json->buildings,
          outline->x * CELL_METRES, outline->z * CELL_METRES);
}

static void describe_mesh(Json *json, const BuildingOutline *outline) {
    print(json, "{\"name\":\"%d,%d\",\"primitives\":[", outline->x, outline->z);
    for (int i = 0; i < outline->part_count; i++) {
        uint64_t first = (json->parts + (uint64_t)i) * ACCESSORS_A_PART;
        print(json,
              "%s{\"attributes\":{\"POSITION\":%" PRIu64 ",\"NORMAL\":%" PRIu64
              ",\"TEXCOORD_0\":%" PRIu64 "},\"indices\":%" PRIu64 ",\"material\":%d}",
              comma((uint64_t)i), first, first + 1, first + 2, first + 3, outline->parts[i].coat);
    }
    print(json, "]}");
}

// Leaves the object open.
static void start_accessor(Json *json, uint64_t view, size_t offset, int component, uint32_t count,
                           const char *type) {
    print(json,
          "{\"bufferView\":%" PRIu64 ",\"byteOffset\":%zu,\"componentType\":%d,\"count\":%" PRIu32
          ",\"type\":\"%s\"",
          view, offset, component, count, type);
}

static void describe_accessors(Json *json, const BuildingOutline *outline) {
    uint64_t view = json->buildings * VIEWS_A_BUILDING;
    size_t vertices = 0;
    size_t indices = 0;
    for (int i = 0; i < outline->part_count; i++) {
        const PartOutline *part = &outline->parts[i];
        print(json, "%s", comma((uint64_t)i));
        start_accessor(json, view, vertices, GL_FLOAT, part->vertex_count, "VEC3");
        print(json, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]},", part->low[0],
              part->low[1], part->low[2], part->high[0], part->high[1], part->high[2]);
        start_accessor(json, view, vertices + offsetof(ModelVertex, normal), GL_FLOAT,
                       part->vertex_count, "VEC3");
        print(json, "},");
        start_accessor(json, view, vertices + offsetof(ModelVertex, uv), GL_FLOAT,
                       part->vertex_count, "VEC2");
        print(json, "},");
        start_accessor(json, view + 1, indices, GL_UNSIGNED_INT, part->index_count, "SCALAR");
        print(json, "}");
        vertices += part->vertex_count * sizeof(ModelVertex);
        indices += part->index_count * sizeof(uint32_t);
    }
}

// Leaves the object open.
static void start_view(Json *json, size_t size) {
    print(json, "{\"buffer\":0,\"byteOffset\":%" PRIu64 ",\"byteLength\":%zu", json->bytes, size);
    json->bytes += padded(size);
}

static void describe_views(Json *json, const BuildingOutline *outline) {
    size_t vertices = 0;
    size_t indices = 0;
    for (int i = 0; i < outline->part_count; i++) {
        vertices += outline->parts[i].vertex_count;
        indices += outline->parts[i].index_count;
    }
    start_view(json, vertices * sizeof(ModelVertex));
    print(json, ",\"byteStride\":%zu,\"target\":%d},", sizeof(ModelVertex), GL_ARRAY_BUFFER);
    start_view(json, indices * sizeof(uint32_t));
    print(json, ",\"target\":%d}", GL_ELEMENT_ARRAY_BUFFER);
}

// Images are numbered by material, leaving out those that are unused.
static uint64_t images_before(const Exporter *exporter, int material) {
    uint64_t count = 0;
    for (int earlier = 0; earlier < material; earlier++) {
        count += exporter->images[earlier].bytes != NULL;
    }
    return count;
}

static void print_images(Json *json) {
    const Exporter *exporter = json->glb->exporter;
    print(json, ",\"samplers\":[{\"magFilter\":%d,\"minFilter\":%d}],\"images\":[", GL_LINEAR,
          GL_LINEAR_MIPMAP_LINEAR);
    uint64_t count = 0;
    for (int material = 0; material < EXPORT_MATERIAL_COUNT; material++) {
        if (exporter->images[material].bytes) {
            ExportMaterial info = export_material(material);
            print(json, "%s{\"name\":\"%s\",\"mimeType\":\"image/png\",\"bufferView\":%" PRIu64 "}",
                  comma(count), info.name, exporter->totals.buildings * VIEWS_A_BUILDING + count);
            count++;
        }
    }
    print(json, "],\"textures\":[");
    for (uint64_t i = 0; i < count; i++) {
        print(json, "%s{\"sampler\":0,\"source\":%" PRIu64 "}", comma(i), i);
    }
    print(json, "]");
}

static double linear(uint8_t srgb) {
    double value = srgb / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static void print_materials(Json *json) {
    const Exporter *exporter = json->glb->exporter;
    print(json, ",\"materials\":[");
    for (size_t i = 0; i < exporter->coats.count; i++) {
        Coat coat = exporter->coats.items[i];
        CoatName name = coat_name(coat);
        const uint8_t *rgb = coat.tint;
        print(json,
              "%s{\"name\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[%.4f,%.4f,%.4f,1],"
              "\"baseColorTexture\":{\"index\":%" PRIu64
              "},\"metallicFactor\":0,\"roughnessFactor\":%g}}",
              comma(i), name.text, linear(rgb[0]), linear(rgb[1]), linear(rgb[2]),
              images_before(exporter, coat.material), coat.material == MATERIAL_GLASS ? 0.1 : 0.9);
    }
    print(json, "]");
}

// glTF allows no empty array, so an empty city has none of these.
static void print_geometry(Json *json) {
    print(json, ",\"meshes\":[");
    list_buildings(json, describe_mesh);
    print(json, "],\"accessors\":[");
    list_buildings(json, describe_accessors);
    print(json, "],\"bufferViews\":[");
    list_buildings(json, describe_views);
    for (int material = 0; material < EXPORT_MATERIAL_COUNT; material++) {
        if (json->glb->exporter->images[material].bytes) {
            print(json, ",");
            start_view(json, json->glb->exporter->images[material].size);
            print(json, "}");
        }
    }
    print(json, "],\"buffers\":[{\"byteLength\":%" PRIu64 "}]", glb_buffer_bytes(json->glb));
    print_images(json);
    print_materials(json);
}

static ExportCamera chosen_camera(const Glb *glb) {
    ExportCamera camera = glb->exporter->desc->camera;
    camera.fov = camera.fov > 0 ? camera.fov : DEFAULT_FOV;
    if (vec3_length(vec3_sub(camera.target, camera.eye)) == 0) {
        double size =
            max_real(vec3_length(vec3_sub(glb->bounds.max, glb->bounds.min)), CELL_METRES);
        camera.target = vec3_lerp(glb->bounds.min, glb->bounds.max, 0.5);
        camera.eye = vec3_add(camera.target, vec3_scale((Vec3){-0.7, 0.55, -0.45}, size));
    }
    return camera;
}

// A glTF camera looks along its own -z. It is pitched about x, then turned about y.
static void print_camera_node(Json *json, ExportCamera camera) {
    Vec3 back = vec3_sub(camera.eye, camera.target);
    double yaw = atan2(back.x, back.z) / 2;
    double pitch = -atan2(back.y, hypot(back.x, back.z)) / 2;
    print(json,
          "{\"name\":\"camera\",\"camera\":0,\"translation\":[%.9g,%.9g,%.9g],"
          "\"rotation\":[%.9f,%.9f,%.9f,%.9f]}",
          camera.eye.x, camera.eye.y, camera.eye.z, cos(yaw) * sin(pitch), sin(yaw) * cos(pitch),
          -sin(yaw) * sin(pitch), cos(yaw) * cos(pitch));
}

uint64_t glb_buffer_bytes(const Glb *glb) {
    uint64_t bytes = glb->geometry_bytes;
    for (int material = 0; material < EXPORT_MATERIAL_COUNT; material++) {
        bytes += padded(glb->exporter->images[material].size);
    }
    return bytes;
}

uint64_t glb_write_json(const Glb *glb, FILE *file) {
    Json json = {.glb = glb, .file = file};
    uint64_t buildings = glb->exporter->totals.buildings;
    ExportCamera camera = chosen_camera(glb);
    print(&json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"citymark " CITYMARK_VERSION "\"");
    const char *credit = city_credit(glb->exporter->desc->city);
    if (credit) {
        print(&json, ",\"copyright\":");
        print_text(&json, credit);
    }
    print(&json, "},\"scene\":0,\"scenes\":[{\"name\":\"city\",\"nodes\":[");
    for (uint64_t node = 0; node <= buildings; node++) {
        print(&json, "%s%" PRIu64, comma(node), node);
    }
    print(&json, "]}],\"nodes\":[");
    list_buildings(&json, describe_node);
    print(&json, "%s", comma(buildings));
    print_camera_node(&json, camera);
    double farthest = vec3_length(vec3_sub(camera.eye, glb->bounds.min)) +
                      vec3_length(vec3_sub(glb->bounds.max, glb->bounds.min)) + 1000;
    print(&json,
          "],\"cameras\":[{\"name\":\"camera\",\"type\":\"perspective\",\"perspective\":{"
          "\"yfov\":%.9g,\"znear\":0.1,\"zfar\":%.9g}}]",
          radians(camera.fov), farthest);
    if (buildings > 0) {
        print_geometry(&json);
    }
    print(&json, "}");
    return json.unreadable ? 0 : json.size;
}
