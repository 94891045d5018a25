#include "bench/report/scene_census.h"

#include "base/text.h"
#include "bench/report/common.h"

static Digits digits(size_t count) {
    return count_text((double)count);
}

void describe_scene(Findings *findings, const SceneCensus *census, size_t copies) {
    if (census->objects == 0) {
        return;
    }
    findings_add(findings, FINDING_VERDICT,
                 "The model has %s object%s, %s distinct mesh%s, %s material%s and %s texture%s. "
                 "An object has %s triangles on average and %s at most; in all there are %s.",
                 digits(census->objects).text, PLURAL(census->objects), digits(census->meshes).text,
                 census->meshes == 1 ? "" : "es", digits(census->materials).text,
                 PLURAL(census->materials), digits(census->images).text, PLURAL(census->images),
                 count_text((double)census->triangles / (double)census->objects).text,
                 digits(census->most_triangles).text, digits(census->triangles).text);
    if (copies == 0) {
        findings_append(findings, " A size is the number of copies along a side.");
    } else if (copies > 1) {
        findings_append(findings, " The scene is %s copies of it.", digits(copies).text);
    }
}

json_t *with_scene(json_t *report, const SceneCensus *census) {
    if (census->objects == 0) {
        return report;
    }
    return json_with_field(report, "model",
                           json_pack("{sI sI sI sI sI sI}", "objects", (json_int_t)census->objects,
                                     "meshes", (json_int_t)census->meshes, "materials",
                                     (json_int_t)census->materials, "textures",
                                     (json_int_t)census->images, "triangles",
                                     (json_int_t)census->triangles, "most_triangles",
                                     (json_int_t)census->most_triangles));
}
