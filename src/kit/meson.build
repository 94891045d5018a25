core_sources += files(
  'levels.c',
  'material.c',
  'piece.c',
  'placement.c',
  'style.c',
  'vertex.c',
)
