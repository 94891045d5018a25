core_sources += files(
  'png.c',
  'textures.c',
  'y4m.c',
)
