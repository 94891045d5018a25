// The ground that a model takes: where it stands more than a metre high, less a metre all round,
// so that eaves and party walls cost no neighbour its place.
#pragma once

#include "kit/model_set.h"

// In the model's own space, and with no heights.
typedef ARRAY(Bounds) ModelSites;

// Appends. False when memory runs out.
bool find_model_sites(const ModelSet *set, ModelSites *sites);
