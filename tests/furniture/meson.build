core_tests += files(
  'furniture_checker.c',
  'furniture_test.c',
)
