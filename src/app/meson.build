# All of the program but main(), so that tests and fuzzers can link it.
app_sources = files(
  'arguments.c',
  'city_options.c',
  'commands.c',
  'draw_options.c',
  'ffmpeg.c',
  'graphics.c',
  'help.c',
  'info_command.c',
  'option.c',
  'option_groups.c',
  'progress.c',
  'recorder.c',
  'render_command.c',
  'session.c',
)
app_needs = [gl_dep]
app = static_library('app', app_sources, c_args: strict, dependencies: app_needs)
app_dep = declare_dependency(link_with: app, dependencies: app_needs)
