core_sources += files(
  'levels.c',
  'material.c',
  'piece.c',
  'placement.c',
  'style.c',
  'vehicle.c',
  'vertex.c',
)
