core_tests += files(
  'auto_scale_test.c',
  'regen_test.c',
  'sun_test.c',
  'flushing_test.c',
)
