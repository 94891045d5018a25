core_tests += files(
  'y4m_test.c',
)
