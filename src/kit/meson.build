core_sources += files(
  'levels.c',
  'life_models.c',
  'material.c',
  'model_builder.c',
  'model_scene.c',
  'model_set.c',
  'model_solid.c',
  'piece.c',
  'placement.c',
  'style.c',
  'vehicle.c',
  'vertex.c',
)
