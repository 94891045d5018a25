core_tests += files(
  'city_file_test.c',
  'export_test.c',
  'lots_test.c',
  'path_file_test.c',
  'textures_test.c',
  'y4m_test.c',
)
if with_models
  core_tests += files('additions_test.c', 'model_file_test.c', 'small_models.c')
  program_tests += files('small_models.c')
endif
