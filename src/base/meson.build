core_sources += files(
  'array.c',
  'clock.c',
  'error.c',
  'pool.c',
)
