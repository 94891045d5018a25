core_tests += files('traffic_test.c')
