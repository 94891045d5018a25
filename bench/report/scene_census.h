// What a model is made of, with which its reports open.
#pragma once

#include "bench/report/findings.h"
#include "kit/model_scene.h"

#include <jansson.h>

// Each does nothing if the census is of no objects. `copies` is 0 where their number varies.
void describe_scene(Findings *findings, const SceneCensus *census, size_t copies);
json_t *with_scene(json_t *report, const SceneCensus *census);
