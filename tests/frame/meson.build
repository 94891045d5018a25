core_tests += files(
  'auto_scale_test.c',
  'regen_test.c',
  'daylight_test.c',
  'flushing_test.c',
)
