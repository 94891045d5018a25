// Our side of the model reader; assimp itself may crash, and so runs in a process of its own. The
// bytes are inspected as a file of each format. Then their numbers fill a scene as assimp would
// hand it over, which is refused or becomes a sound set.
#include "fuzz.h"
#include "io/model_reader/import.h"

enum { MESHES = 2, NODES = 4, MOST_VERTICES = 100, MOST_FACES = 200 };

typedef struct FuzzedMesh {
    struct aiMesh mesh;
    struct aiVector3D positions[MOST_VERTICES], normals[MOST_VERTICES];
    struct aiColor4D colours[MOST_VERTICES];
    struct aiFace faces[MOST_FACES];
    unsigned indices[MOST_FACES][3];
} FuzzedMesh;

// The numbers start again when they run out, and whatever is no number is passed over.
typedef struct NumberTape {
    const char *start, *next;
} NumberTape;

static float next_real(NumberTape *tape) {
    for (char *end = NULL; *tape->next; tape->next++) {
        float value = strtof(tape->next, &end);
        if (end != tape->next) {
            tape->next = end;
            return value;
        }
    }
    tape->next = tape->start;
    return 0;
}

static unsigned next_below(NumberTape *tape, unsigned limit) {
    float value = next_real(tape);
    return value >= 0 && value < 1e6F ? (unsigned)value % limit : 0;
}

static struct aiVector3D next_vector(NumberTape *tape) {
    float x = next_real(tape), y = next_real(tape);
    return (struct aiVector3D){x, y, next_real(tape)};
}

static void fill_mesh(FuzzedMesh *own, NumberTape *tape) {
    unsigned has = next_below(tape, 16);
    own->mesh = (struct aiMesh){.mPrimitiveTypes = aiPrimitiveType_TRIANGLE,
                                .mVertices = own->positions,
                                .mNormals = has & 1 ? own->normals : NULL,
                                .mTextureCoords = {has & 2 ? own->normals : NULL},
                                .mColors = {has & 4 ? own->colours : NULL},
                                .mMaterialIndex = has >> 3,
                                .mFaces = own->faces};
    own->mesh.mNumVertices = next_below(tape, MOST_VERTICES);
    own->mesh.mNumFaces = next_below(tape, MOST_FACES);
    for (unsigned i = 0; i < own->mesh.mNumVertices; i++) {
        own->positions[i] = next_vector(tape);
        struct aiVector3D other = own->normals[i] = next_vector(tape);
        own->colours[i] = (struct aiColor4D){other.x, other.y, other.z, other.x};
    }
    for (unsigned i = 0; i < own->mesh.mNumFaces; i++) {
        own->faces[i] = (struct aiFace){3, own->indices[i]};
        for (int corner = 0; corner < 3; corner++) {
            own->indices[i][corner] =
                next_below(tape, own->mesh.mNumVertices + (i == 0) + !own->mesh.mNumVertices);
        }
    }
}

static void require_sound(const ModelSet *set) {
    require(set->nodes.count > 0);
    require(isfinite(vec3_length(vec3_sub(set->bounds.max, set->bounds.min))));
    require(set->colours.count == 0 || set->colours.count == set->vertices.count);
    for (size_t i = 0; i < set->primitives.count; i++) {
        const ModelPrimitive *primitive = &set->primitives.items[i];
        require(primitive->material < set->materials.count && primitive->index_count > 0);
        require(primitive->first_index + primitive->index_count <= set->indices.count);
    }
    for (size_t i = 0; i < set->indices.count; i++) {
        require(set->indices.items[i] < set->vertices.count);
        const ModelVertex *vertex = &set->vertices.items[set->indices.items[i]];
        require(isfinite(vec3_length(model_position(vertex))) && isfinite(vertex->uv[0]));
        require(fabsf(vertex->normal[0]) + fabsf(vertex->normal[1]) + fabsf(vertex->normal[2]) < 2);
    }
}

static void convert(NumberTape *tape) {
    static FuzzedMesh meshes[MESHES];
    static struct aiNode nodes[NODES]; // each is the child of the one before
    static unsigned mesh_lists[] = {0, 1, 0, MESHES};
    struct aiNode *children[NODES + 1] = {0};
    ModelJob job = {.format = (ModelFormat)next_below(tape, MODEL_FORMAT_COUNT)};
    for (int i = 0; i < NODES; i++) {
        struct aiVector3D scale = next_vector(tape), at = next_vector(tape);
        children[i] = &nodes[i];
        nodes[i] = (struct aiNode){
            .mTransformation =
                {.a1 = scale.x, .b2 = scale.y, .c3 = scale.z, .a4 = at.x, .b4 = at.y, .c4 = at.z},
            .mNumChildren = i + 1 < NODES,
            .mChildren = &children[i + 1],
            .mMeshes = mesh_lists + next_below(tape, 3)};
        nodes[i].mNumMeshes = next_below(tape, 3);
    }
    fill_mesh(&meshes[0], tape);
    fill_mesh(&meshes[1], tape);
    struct aiScene scene = {.mRootNode = nodes,
                            .mNumMeshes = MESHES,
                            .mMeshes = (struct aiMesh *[]){&meshes[0].mesh, &meshes[1].mesh},
                            .mNumMaterials = 1,
                            .mMaterials = (struct aiMaterial *[]){&(struct aiMaterial){0}}};
    ModelFile file = {0};
    Error error = {0};
    Import import = {&job, &file, &error, .scene = &scene, .materials = &(ImportedMaterial){0}};
    if (import_nodes(&import) && stand_upright(&import)) {
        require(simplify_meshes(&file.set));
        require_sound(&file.set);
    } else {
        require_refusal(&error);
    }
    array_free(&import.images);
    model_file_free(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ModelJob job = {.path = file_holding(data, size)};
    for (job.format = 0; job.format < MODEL_FORMAT_COUNT; job.format++) {
        Error error = {0};
        ModelFile file = {0};
        if (!inspect_file(&(Import){&job, &file, .error = &error})) {
            require_refusal(&error);
        }
    }
    char *text = text_of(data, size);
    convert(&(NumberTape){text, text});
    free(text);
    return 0;
}
