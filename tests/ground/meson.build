core_tests += files('builder_test.c')
