core_tests += files(
  'horizon_test.c',
  'selection_test.c',
)
