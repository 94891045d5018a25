// The JSON of a .glb. It is printed rather than built as a tree, because it grows with the city.
#include "io/glb_json.h"

#include "io/glb_materials.h"
#include "map/map_city.h"

#include <inttypes.h>

enum { GL_UNSIGNED_INT = 5125, GL_ARRAY_BUFFER = 34962, GL_ELEMENT_ARRAY_BUFFER = 34963 };
enum { ACCESSORS_A_PART = 4, VIEWS_A_MESH = 2 };

typedef struct GlbJson {
    JsonPrinter out;
    const Glb *glb;
    bool unreadable;
    char name[NODE_NAME_SIZE], title[MAX_MAP_TEXT]; // of the node in hand

    // Of those that come before it.
    uint64_t nodes, meshes, parts, bytes;
} GlbJson;

static bool read_record(GlbJson *json, NodeRecord *record) {
    FILE *file = json->glb->records;
    return fread(record, record_size(0), 1, file) == 1 &&
           fread(record->parts, sizeof(PartRecord), (size_t)record->part_count, file) ==
               (size_t)record->part_count &&
           fread(json->name, record->name_size, 1, file) == 1 &&
           fread(json->title, record->title_size, 1, file) == 1;
}

typedef enum NodeChoice { ALL_NODES, TOP_NODES, NODES_THAT_BRING_MESHES } NodeChoice;

// Each description is followed by a comma if `goes_on`, and else they only lie between.
static void list_nodes(GlbJson *json, NodeChoice choice, bool goes_on,
                       void (*describe)(GlbJson *, const NodeRecord *)) {
    json->nodes = json->meshes = json->parts = json->bytes = 0;
    json->unreadable |= fseek(json->glb->records, 0, SEEK_SET) != 0;
    uint64_t listed = 0;
    for (; !json->unreadable && json->nodes < json->glb->node_count; json->nodes++) {
        NodeRecord record;
        if (!read_record(json, &record)) {
            json->unreadable = true;
            return;
        }
        if (choice == ALL_NODES || (choice == TOP_NODES ? record.top : record.part_count > 0)) {
            print(&json->out, "%s", comma(listed++));
            describe(json, &record);
        }
        json->meshes += record.part_count > 0;
        json->parts += (uint64_t)record.part_count;
    }
    print(&json->out, "%s", goes_on ? comma(listed) : "");
}

static void describe_root(GlbJson *json, const NodeRecord *record) {
    (void)record;
    print(&json->out, "%" PRIu64, json->nodes);
}

static void describe_node(GlbJson *json, const NodeRecord *record) {
    JsonPrinter *out = &json->out;
    print(out, "{\"name\":");
    print_string(out, json->name);
    if (*json->title) {
        print(out, ",\"extras\":{\"name\":");
        print_string(out, json->title);
        print(out, "}");
    }
    if (record->mesh != NO_MESH) {
        print(out, ",\"mesh\":%" PRIu64, record->mesh);
    }
    for (uint64_t i = 0; i < record->child_count; i++) {
        print(out, "%s%" PRIu64 "%s", i == 0 ? ",\"children\":[" : ",", record->first_child + i,
              i + 1 == record->child_count ? "]" : "");
    }
    const Affine *a = &record->transform;
    Vec3 scale = {a->x.x, a->y.y, a->z.z}, place = a->origin;
    if (a->x.y != 0 || a->x.z != 0 || a->y.x != 0 || a->y.z != 0 || a->z.x != 0 || a->z.y != 0) {
        print(out,
              ",\"matrix\":[%.9g,%.9g,%.9g,0,%.9g,%.9g,%.9g,0,%.9g,%.9g,%.9g,0,%.9g,%.9g,%.9g,1]}",
              a->x.x, a->x.y, a->x.z, a->y.x, a->y.y, a->y.z, a->z.x, a->z.y, a->z.z, place.x,
              place.y, place.z);
        return;
    }
    if (scale.x != 1 || scale.y != 1 || scale.z != 1) {
        print(out, ",\"scale\":[%.6g,%.6g,%.6g]", scale.x, scale.y, scale.z);
    }
    print(out, ",\"translation\":[%.9g,%.9g,%.9g]}", place.x, place.y, place.z);
}

static void describe_mesh(GlbJson *json, const NodeRecord *record) {
    print(&json->out, "{\"name\":");
    print_string(&json->out, json->name);
    print(&json->out, ",\"primitives\":[");
    for (int i = 0; i < record->part_count; i++) {
        uint64_t first = (json->parts + (uint64_t)i) * ACCESSORS_A_PART;
        print(&json->out,
              "%s{\"attributes\":{\"POSITION\":%" PRIu64 ",\"NORMAL\":%" PRIu64
              ",\"TEXCOORD_0\":%" PRIu64 "},\"indices\":%" PRIu64 ",\"material\":%d}",
              comma((uint64_t)i), first, first + 1, first + 2, first + 3,
              record->parts[i].material);
    }
    print(&json->out, "]}");
}

// Leaves the object open.
static void start_accessor(GlbJson *json, uint64_t view, size_t offset, int component,
                           uint32_t count, const char *type) {
    print(&json->out,
          "{\"bufferView\":%" PRIu64 ",\"byteOffset\":%zu,\"componentType\":%d,\"count\":%" PRIu32
          ",\"type\":\"%s\"",
          view, offset, component, count, type);
}

static void describe_accessors(GlbJson *json, const NodeRecord *record) {
    uint64_t view = json->meshes * VIEWS_A_MESH;
    size_t vertices = 0;
    size_t indices = 0;
    for (int i = 0; i < record->part_count; i++) {
        const PartRecord *part = &record->parts[i];
        print(&json->out, "%s", comma((uint64_t)i));
        start_accessor(json, view, vertices, GL_FLOAT, part->vertex_count, "VEC3");
        print(&json->out, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]},", part->low[0],
              part->low[1], part->low[2], part->high[0], part->high[1], part->high[2]);
        start_accessor(json, view, vertices + offsetof(ModelVertex, normal), GL_FLOAT,
                       part->vertex_count, "VEC3");
        print(&json->out, "},");
        start_accessor(json, view, vertices + offsetof(ModelVertex, uv), GL_FLOAT,
                       part->vertex_count, "VEC2");
        print(&json->out, "},");
        start_accessor(json, view + 1, indices, GL_UNSIGNED_INT, part->index_count, "SCALAR");
        print(&json->out, "}");
        vertices += part->vertex_count * sizeof(ModelVertex);
        indices += part->index_count * sizeof(uint32_t);
    }
}

// Leaves the object open.
static void start_view(GlbJson *json, size_t size) {
    print(&json->out, "{\"buffer\":0,\"byteOffset\":%" PRIu64 ",\"byteLength\":%zu", json->bytes,
          size);
    json->bytes += padded(size);
}

static void describe_views(GlbJson *json, const NodeRecord *record) {
    size_t vertices = 0;
    size_t indices = 0;
    for (int i = 0; i < record->part_count; i++) {
        vertices += record->parts[i].vertex_count;
        indices += record->parts[i].index_count;
    }
    start_view(json, vertices * sizeof(ModelVertex));
    print(&json->out, ",\"byteStride\":%zu,\"target\":%d},", sizeof(ModelVertex), GL_ARRAY_BUFFER);
    start_view(json, indices * sizeof(uint32_t));
    print(&json->out, ",\"target\":%d}", GL_ELEMENT_ARRAY_BUFFER);
}

// Those of the meshes, then the images, then the camera's flight.
static void print_views(GlbJson *json) {
    const Glb *glb = json->glb;
    print(&json->out, ",\"bufferViews\":[");
    list_nodes(json, NODES_THAT_BRING_MESHES, false, describe_views);
    for (int i = 0; i < export_image_count(&glb->exporter->materials); i++) {
        Png image = export_image(&glb->exporter->materials, i);
        if (image.bytes) {
            print(&json->out, ",");
            start_view(json, image.size);
            print(&json->out, "}");
        }
    }
    if (glb->flight.count > 0) {
        print(&json->out, "%s", comma(glb->mesh_count));
        start_view(json, flight_bytes(&glb->flight));
        print(&json->out, "}");
    }
    print(&json->out, "],\"buffers\":[{\"byteLength\":%" PRIu64 "}]", glb_buffer_bytes(glb));
}

// glTF allows no empty array, so an empty city has none of these.
static void print_data(GlbJson *json) {
    const Glb *glb = json->glb;
    const ExportMaterials *materials = &glb->exporter->materials;
    uint64_t mesh_views = glb->mesh_count * VIEWS_A_MESH;
    if (glb->mesh_count > 0) {
        print(&json->out, ",\"meshes\":[");
        list_nodes(json, NODES_THAT_BRING_MESHES, false, describe_mesh);
        print(&json->out, "]");
        glb_print_materials(&json->out, materials, mesh_views);
    }
    if (glb_buffer_bytes(glb) > 0) {
        print(&json->out, ",\"accessors\":[");
        list_nodes(json, NODES_THAT_BRING_MESHES, glb->flight.count > 0, describe_accessors);
        flight_print_accessors(
            &json->out, &glb->flight,
            mesh_views + export_materials_images_before(materials, export_image_count(materials)));
        print(&json->out, "]");
        print_views(json);
    }
    flight_print_animation(&json->out, &glb->flight, glb->node_count,
                           glb->part_count * ACCESSORS_A_PART);
}

// glTF has no place of its own for this. Blender shows a scene's extras as its custom properties.
static void print_place_on_earth(JsonPrinter *out, const Projection *projection) {
    LonLat origin = unproject(projection, (PointXZ){0, 0});
    print(out, ",\"extras\":{\"latitude\":%.9f,\"longitude\":%.9f,\"crs\":\"%s\"}", origin.lat,
          origin.lon, projection_definition(projection).text);
}

uint64_t glb_buffer_bytes(const Glb *glb) {
    uint64_t bytes = glb->geometry_bytes + flight_bytes(&glb->flight);
    for (int i = 0; i < export_image_count(&glb->exporter->materials); i++) {
        bytes += padded(export_image(&glb->exporter->materials, i).size);
    }
    return bytes;
}

uint64_t glb_write_json(const Glb *glb, FILE *file) {
    GlbJson json = {.out.file = file, .glb = glb};
    JsonPrinter *out = &json.out;
    const ExportDesc *desc = glb->exporter->desc;
    print(out, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"citymark " CITYMARK_VERSION "\"");
    if (city_credit(desc->city)) {
        print(out, ",\"copyright\":");
        print_string(out, city_credit(desc->city));
    }
    print(out, "},\"scene\":0,\"scenes\":[{\"name\":\"city\"");
    if (city_map(desc->city)) {
        print_place_on_earth(out, &city_map(desc->city)->projection);
    }
    print(out, ",\"nodes\":[");
    list_nodes(&json, TOP_NODES, true, describe_root);
    print(out, "%" PRIu64, glb->node_count);
    if (glb_has_sun(desc)) {
        print(out, ",%" PRIu64, glb->node_count + 1);
    }
    print(out, "]}],\"nodes\":[");
    list_nodes(&json, ALL_NODES, true, describe_node);
    glb_print_camera(out, desc, &glb->exporter->bounds, &glb->flight);
    print_data(&json);
    print(out, "}");
    return json.unreadable ? 0 : out->size;
}
