core_tests += files('street_life_test.c', 'traffic_test.c')
