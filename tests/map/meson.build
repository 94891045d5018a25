core_tests += files('small_maps.c')
if with_maps
  core_tests += files('elevation_files.c', 'elevation_test.c')
  core_tests += files('designs_test.c', 'sieve_test.c', 'untagged_test.c')
  core_tests += files('bridges_test.c', 'cut_water_test.c', 'driving_side_test.c', 'forms_test.c')
  core_tests += files('places_test.c', 'proposal_test.c', 'relief_test.c', 'town_test.c')
  core_tests += files('ground_test.c', 'map_city_test.c', 'reading_test.c', 'tags_test.c')
  program_tests += files('aiming_test.c')
  program_tests += files('commands_test.c', 'golden_test.c', 'pictures_test.c', 'small_maps.c')
endif
