# All of the program but main(), so that tests and fuzzers can link it.
app_sources = files(
  'aiming.c',
  'arguments.c',
  'bench_command.c',
  'camera_options.c',
  'city_options.c',
  'command_files.c',
  'command_line.c',
  'commands.c',
  'compare_command.c',
  'draw_options.c',
  'export_command.c',
  'exposure.c',
  'ffmpeg.c',
  'film.c',
  'generate_command.c',
  'graphics.c',
  'help.c',
  'info_command.c',
  'map_options.c',
  'measuring.c',
  'messages.c',
  'option.c',
  'option_groups.c',
  'progress.c',
  'recorder.c',
  'render_command.c',
  'session.c',
  'stress_command.c',
  'view_command.c',
)
subdir('viewer')
app_needs = [bench_dep]
app = static_library('app', app_sources, c_args: strict, dependencies: app_needs)
app_dep = declare_dependency(link_with: app, dependencies: app_needs)
