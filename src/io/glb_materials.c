#include "io/glb_materials.h"

#include "kit/colour.h"

#include <inttypes.h>

enum { GL_LINEAR = 9729, GL_LINEAR_MIPMAP_LINEAR = 9987 };

static void print_images(JsonPrinter *out, const ExportMaterials *materials, uint64_t first_view) {
    print(out, ",\"samplers\":[{\"magFilter\":%d,\"minFilter\":%d}],\"images\":[", GL_LINEAR,
          GL_LINEAR_MIPMAP_LINEAR);
    uint64_t count = 0;
    for (int material = 0; material < EXPORT_MATERIAL_COUNT; material++) {
        if (materials->images[material].bytes) {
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

// Clear glass is blended rather than given KHR_materials_transmission: every engine knows that, and
// a path tracer's shadow rays pass it, so that the sun reaches the rooms.
static void print_material(JsonPrinter *out, TintedMaterial tinted, uint64_t texture) {
    MaterialName name = material_name(tinted);
    const uint8_t *rgb = tinted.tint;
    print(out,
          "{\"name\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[%.4f,%.4f,%.4f,1],"
          "\"baseColorTexture\":{\"index\":%" PRIu64
          "},\"metallicFactor\":0,\"roughnessFactor\":%g}",
          name.text, srgb_to_linear(rgb[0] / 255.0), srgb_to_linear(rgb[1] / 255.0),
          srgb_to_linear(rgb[2] / 255.0), texture, material_is_glossy(tinted) ? 0.1 : 0.9);
    if (tinted.clear) {
        print(out, ",\"alphaMode\":\"BLEND\"");
    }
    if (tinted.clear || tinted.material == MATERIAL_DOOR || tinted.material == MATERIAL_LEAVES) {
        print(out, ",\"doubleSided\":true");
    }
    if (material_glows(tinted)) {
        print(out, ",\"emissiveFactor\":[1,1,1],\"emissiveTexture\":{\"index\":%" PRIu64 "}",
              texture);
    }
    print(out, "}");
}

void glb_print_materials(JsonPrinter *out, const ExportMaterials *materials, uint64_t first_view) {
    print_images(out, materials, first_view);
    print(out, ",\"materials\":[");
    for (size_t i = 0; i < materials->list.count; i++) {
        TintedMaterial tinted = materials->list.items[i];
        print(out, "%s", comma(i));
        print_material(out, tinted, export_materials_images_before(materials, tinted.material));
    }
    print(out, "]");
}
