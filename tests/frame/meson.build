core_tests += files(
  'overlay_test.c',
  'regen_test.c',
)
