#include "io/glb_materials.h"

#include <inttypes.h>

enum { GL_LINEAR = 9729, GL_LINEAR_MIPMAP_LINEAR = 9987 };

static void print_images(JsonPrinter *out, const ExportCoats *coats, uint64_t first_view) {
    print(out, ",\"samplers\":[{\"magFilter\":%d,\"minFilter\":%d}],\"images\":[", GL_LINEAR,
          GL_LINEAR_MIPMAP_LINEAR);
    uint64_t count = 0;
    for (int material = 0; material < EXPORT_MATERIAL_COUNT; material++) {
        if (coats->images[material].bytes) {
            ExportMaterial info = export_material(material);
            print(out, "%s{\"name\":\"%s\",\"mimeType\":\"image/png\",\"bufferView\":%" PRIu64 "}",
                  comma(count), info.name, first_view + count);
            count++;
        }
    }
    print(out, "],\"textures\":[");
    for (uint64_t i = 0; i < count; i++) {
        print(out, "%s{\"sampler\":0,\"source\":%" PRIu64 "}", comma(i), i);
    }
    print(out, "]");
}

static double linear(uint8_t srgb) {
    double value = srgb / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

// Clear glass is blended rather than given KHR_materials_transmission: every engine knows that, and
// a path tracer's shadow rays pass it, so that the sun reaches the rooms.
static void print_material(JsonPrinter *out, Coat coat, uint64_t texture) {
    CoatName name = coat_name(coat);
    const uint8_t *rgb = coat.tint;
    print(out,
          "{\"name\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[%.4f,%.4f,%.4f,1],"
          "\"baseColorTexture\":{\"index\":%" PRIu64
          "},\"metallicFactor\":0,\"roughnessFactor\":%g}",
          name.text, linear(rgb[0]), linear(rgb[1]), linear(rgb[2]), texture,
          coat_is_glossy(coat) ? 0.1 : 0.9);
    if (coat.clear) {
        print(out, ",\"alphaMode\":\"BLEND\"");
    }
    if (coat.clear || coat.material == MATERIAL_DOOR || coat.material == MATERIAL_LEAVES) {
        print(out, ",\"doubleSided\":true");
    }
    if (coat_glows(coat)) {
        print(out, ",\"emissiveFactor\":[1,1,1],\"emissiveTexture\":{\"index\":%" PRIu64 "}",
              texture);
    }
    print(out, "}");
}

void glb_print_materials(JsonPrinter *out, const ExportCoats *coats, uint64_t first_view) {
    print_images(out, coats, first_view);
    print(out, ",\"materials\":[");
    for (size_t i = 0; i < coats->list.count; i++) {
        Coat coat = coats->list.items[i];
        print(out, "%s", comma(i));
        print_material(out, coat, coats_images_before(coats, coat.material));
    }
    print(out, "]");
}
