#include "io/glb_materials.h"

#include "kit/colour.h"

#include <inttypes.h>

enum { GL_LINEAR = 9729, GL_LINEAR_MIPMAP_LINEAR = 9987 };

static void print_images(JsonPrinter *out, const ExportMaterials *materials, uint64_t first_view) {
    print(out, ",\"samplers\":[{\"magFilter\":%d,\"minFilter\":%d}],\"images\":[", GL_LINEAR,
          GL_LINEAR_MIPMAP_LINEAR);
    uint64_t count = 0;
    for (int i = 0; i < export_image_count(materials); i++) {
        if (export_image(materials, i).bytes) {
            ExportMaterial info =
                i < EXPORT_MATERIAL_COUNT ? export_material(i) : (ExportMaterial){.name = "model"};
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

static void print_own_material(JsonPrinter *out, const ExportMaterials *materials,
                               TintedMaterial tinted) {
    static const char *const ALPHA_MODES[] = {[ALPHA_OPAQUE] = "OPAQUE",
                                              [ALPHA_CUT_OUT] = "MASK",
                                              [ALPHA_BLENDED] = "BLEND",
                                              [ALPHA_ROAD_MARKS] = "BLEND"};
    const OwnMaterial *own = own_material(materials, tinted);
    const ModelMaterial *material = own->material;
    Vec3 colour = {srgb_to_linear(tinted.tint[0] / 255.0), srgb_to_linear(tinted.tint[1] / 255.0),
                   srgb_to_linear(tinted.tint[2] / 255.0)};
    print(out,
          "{\"name\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[%.4f,%.4f,%.4f,%.4f],",
          own_material_name(materials, tinted).text, colour.x, colour.y, colour.z,
          material->colour.a / 255.0);
    if (own->image != NO_IMAGE) {
        print(out, "\"baseColorTexture\":{\"index\":%" PRIu64 "},",
              export_materials_images_before(materials, own->image));
    }
    print(out,
          "\"metallicFactor\":0,\"roughnessFactor\":%g},\"alphaMode\":\"%s\",\"doubleSided\":%s",
          material->finish == FINISH_MATT    ? 0.9
          : material->finish == FINISH_GLASS ? 0.1
                                             : 0.35,
          ALPHA_MODES[material->alpha], material->two_sided ? "true" : "false");
    if (material->finish == FINISH_GLOWING) {
        print(out, ",\"emissiveFactor\":[%.4f,%.4f,%.4f]", colour.x, colour.y, colour.z);
    }
    print(out, "}");
}

void glb_print_materials(JsonPrinter *out, const ExportMaterials *materials, uint64_t first_view) {
    if (export_materials_images_before(materials, export_image_count(materials)) > 0) {
        print_images(out, materials, first_view);
    }
    print(out, ",\"materials\":[");
    for (size_t i = 0; i < materials->list.count; i++) {
        TintedMaterial tinted = materials->list.items[i];
        print(out, "%s", comma(i));
        if (own_material(materials, tinted)) {
            print_own_material(out, materials, tinted);
        } else {
            print_material(out, tinted, export_materials_images_before(materials, tinted.material));
        }
    }
    print(out, "]");
}
