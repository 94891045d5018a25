core_sources += files(
  'levels.c',
  'material.c',
  'style.c',
)
