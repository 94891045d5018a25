core_sources += files(
  'png.c',
)
