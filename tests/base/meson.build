core_tests += files(
  'pool_test.c',
)
