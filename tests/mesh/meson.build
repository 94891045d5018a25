core_tests += files(
  'ground_test.c',
)
