#include "io/model_reader/import.h"

#include <string.h>

static const double UNIT_METRES[MODEL_UNIT_COUNT] = {1, 1, 0.01, 0.001, 0.3048, 0.0254};
static const Affine Z_UP = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}};

static double setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        if (strcmp(data->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? (double)*(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : fallback;
        }
    }
    return fallback;
}

static Affine scaled(Affine a, double factor) {
    return (Affine){vec3_scale(a.x, factor), vec3_scale(a.y, factor), vec3_scale(a.z, factor),
                    vec3_scale(a.origin, factor)};
}

// Only some versions of assimp apply these settings. FBX counts in centimetres.
static Affine fbx_frame(const struct aiScene *scene) {
    static const char *const KEYS[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double to[3][3] = {0}; // where each of the file's axes goes
    for (int ours = 0; ours < 3; ours++) {
        int theirs = (int)clamp_real(setting(scene, KEYS[ours][0], ours), 0, 2);
        to[theirs][ours] = setting(scene, KEYS[ours][1], 1) < 0 ? -1 : 1;
    }
    Affine axes = {{to[0][0], to[0][1], to[0][2]},
                   {to[1][0], to[1][1], to[1][2]},
                   {to[2][0], to[2][1], to[2][2]},
                   {0, 0, 0}};
    return scaled(affine_determinant(&axes) != 0 ? axes : AFFINE_IDENTITY,
                  setting(scene, "UnitScaleFactor", 1) / 100);
}

static Affine frame_of(const Import *import) {
    Affine stated = root_is_real(import) ? AFFINE_IDENTITY
                    : import->job->format == MODEL_FBX
                        ? fbx_frame(import->scene)
                        : affine_of(&import->scene->mRootNode->mTransformation);
    stated = isnormal(affine_determinant(&stated)) ? stated : AFFINE_IDENTITY;
    ModelHints hints = import->job->hints;
    double unit = affine_scale(&stated);
    Affine axes = hints.up == UP_AUTO ? scaled(stated, 1 / unit)
                  : hints.up == UP_Z  ? Z_UP
                                      : AFFINE_IDENTITY;
    return scaled(axes, hints.unit == MODEL_UNIT_AUTO ? unit : UNIT_METRES[hints.unit]);
}

static void transform_nodes(ModelSet *set, Affine frame) {
    for (ModelNode *node = set->nodes.items; node < set->nodes.items + set->nodes.count; node++) {
        node->transform = affine_product(&frame, &node->transform);
    }
    model_set_seal(set);
}

// In millimetres, even a shed is over 2,000 every way, and a chair has the shape of a tower that is
// taller than any. In metres, only a mountain range is either.
static bool seems_millimetres(Vec3 size) {
    enum { SHED = 2000, TALLEST_TOWER = 850 };
    return min_real(min_real(size.x, size.y), size.z) > SHED ||
           (size.y > TALLEST_TOWER && 2 * size.y > max_real(size.x, size.z) &&
            min_real(size.x, size.z) > size.y / 4);
}

bool stand_upright(Import *import) {
    enum { FARTHEST_KILOMETRES = 10000 }; // a northing on a national grid is less
    ModelSet *set = &import->file->set;
    transform_nodes(set, frame_of(import));
    Vec3 size = vec3_sub(set->bounds.max, set->bounds.min);
    if (import->job->hints.unit == MODEL_UNIT_AUTO && !import->file->exported &&
        seems_millimetres(size)) {
        error_set(next_warning(import), STATUS_OK,
                  "it would be %.6g m tall, so it is taken to be in millimetres; --model-unit says "
                  "otherwise",
                  size.y);
        transform_nodes(set, scaled(AFFINE_IDENTITY, UNIT_METRES[MODEL_UNIT_MILLIMETRE]));
        size = vec3_sub(set->bounds.max, set->bounds.min);
    }
    double across = max_real(max_real(size.x, size.y), size.z) / 1000;
    double away = vec3_length(vec3_lerp(set->bounds.min, set->bounds.max, 0.5)) / 1000;
    if (!(across <= MAX_MODEL_KILOMETRES + 1)) { // the largest city has fields round it
        return fail(
            import->error, STATUS_BAD_INPUT,
            "it is %.6g km across, and the limit is %d; if it is not in metres, give --model-unit",
            across, MAX_MODEL_KILOMETRES);
    }
    return away <= FARTHEST_KILOMETRES ||
           fail(import->error, STATUS_BAD_INPUT,
                "it lies %.6g km from its origin, and the limit is %d", away, FARTHEST_KILOMETRES);
}
