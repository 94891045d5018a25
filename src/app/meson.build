# All of the program but main(), so that tests and fuzzers can link it.
app_sources = files(
  'aiming.c',
  'arguments.c',
  'bench_command.c',
  'camera_log.c',
  'camera_options.c',
  'city_options.c',
  'command_files.c',
  'command_line.c',
  'command_words.c',
  'commands.c',
  'compare_command.c',
  'draw_options.c',
  'export_command.c',
  'exposure.c',
  'ffmpeg.c',
  'film.c',
  'framing.c',
  'generate_command.c',
  'graphics.c',
  'help.c',
  'info_command.c',
  'map_options.c',
  'measuring.c',
  'messages.c',
  'model_options.c',
  'option.c',
  'option_groups.c',
  'panorama.c',
  'progress.c',
  'proposal_options.c',
  'recorder.c',
  'render_command.c',
  'session.c',
  'stress_command.c',
  'titles.c',
  'view_command.c',
)
subdir('viewer')
app_needs = [bench_dep]

libpng = dependency('libpng', include_type: 'system', required: false)
if libpng.found()
  app_needs += declare_dependency(compile_args: '-DWITH_LIBPNG', dependencies: libpng)
endif
# Of OpenEXR's libraries only the one in C, which is quick to load.
openexr = dependency('OpenEXR', version: '>=3.1', include_type: 'system', required: false)
openexr_core = cc.find_library('OpenEXRCore', required: false)
if openexr.found() and openexr_core.found()
  app_needs += declare_dependency(
    compile_args: '-DWITH_OPENEXR',
    dependencies: [openexr.partial_dependency(compile_args: true, includes: true), openexr_core],
  )
endif

app = static_library('app', app_sources, picture_sources, c_args: strict, dependencies: app_needs)
app_dep = declare_dependency(link_with: app, dependencies: app_needs)
