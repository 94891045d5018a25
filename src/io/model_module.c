#include "io/model_module.h"

#include "base/module.h"

const char *const MODEL_ENDINGS[MODEL_FORMAT_COUNT] = {".glb", ".gltf", ".obj",
                                                       ".fbx", ".dae",  ".ifc"};

const ModelModule *model_module(Error *error) {
#ifdef WITH_MODELS
    static Module reader = {"the model reader", "citymark-models." MODULE_ENDING,
                            "src/io/model_reader", .symbol = "citymark_model_module"};
    return module_load(&reader, error);
#else
    error_set(error, STATUS_FAILED,
              "this citymark was built without models: on Linux, install assimp and meshoptimizer "
              "(scripts/run does), and build with -Dmodels=enabled");
    return NULL;
#endif
}
