core_sources += files(
  'array.c',
  'cgroup.c',
  'clock.c',
  'error.c',
  'interrupt.c',
  'memory.c',
  'output.c',
  'pool.c',
  'rotation.c',
  'run_files.c',
  'suggest.c',
  'text.c',
)
