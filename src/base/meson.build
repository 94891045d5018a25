core_sources += files(
  'array.c',
  'clock.c',
  'error.c',
  'interrupt.c',
  'memory.c',
  'output.c',
  'pool.c',
  'rotation.c',
  'suggest.c',
  'text.c',
)
