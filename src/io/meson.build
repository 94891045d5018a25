core_sources += files(
  'png.c',
  'textures.c',
)
