core_tests += files(
  'hills_test.c',
  'terrain_test.c',
)
