core_tests += files(
  'output_test.c',
  'pool_test.c',
  'suggest_test.c',
)
