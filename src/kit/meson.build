core_sources += files(
  'levels.c',
  'material.c',
  'piece.c',
  'style.c',
)
