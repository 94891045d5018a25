core_tests += files(
  'city_file_test.c',
  'lots_test.c',
  'y4m_test.c',
)
