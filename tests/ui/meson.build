core_tests += files(
  'overlay_test.c',
)
