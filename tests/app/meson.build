program_tests += files(
  'arguments_test.c',
  'controls_test.c',
  'device_test.c',
  'document_test.c',
  'exposure_test.c',
  'exr_test.c',
  'failure_test.c',
  'generate_test.c',
  'headless_viewer.c',
  'keyframes_test.c',
  'manual_test.c',
  'memory_test.c',
  'outputs_test.c',
  'picture_files.c',
  'program.c',
  'projection_test.c',
  'promises_test.c',
  'render_test.c',
  'soak_test.c',
  'titles_test.c',
  'video_test.c',
  'viewer_test.c',
  'window_test.c',
  'workspace_test.c',
)
if with_maps
  program_tests += files('map_viewer_test.c')
endif
if with_models
  program_tests += files('model_test.c', 'proposal_test.c')
endif
