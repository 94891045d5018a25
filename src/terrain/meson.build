core_sources += files(
  'drape.c',
  'finish.c',
  'terrain.c',
)
