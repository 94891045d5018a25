core_tests += files(
  'horizon_test.c',
)
