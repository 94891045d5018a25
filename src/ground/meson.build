core_sources += files(
  'paving.c',
)
