core_tests += files(
  'regen_test.c',
)
