# Version 2 goes by several names, and a program named glad may be the old one, which lacks --merge.
glad_command = []
foreach names : [['glad2'], ['glad'], ['python3', '-m', 'glad']]
  program = find_program(names[0], native: true, required: false)
  command = names.length() > 1 ? [program, names[1], names[2]] : [program]
  if program.found() and run_command(command, '--help', check: false).stdout().contains('--merge')
    glad_command = command
    break
  endif
endforeach
assert(glad_command.length() > 0, 'glad 2 is missing: install python3-glad, glad2 or glad')

# glad writes into subfolders, which a meson target cannot name, so it runs at set-up.
glad_folder = meson.current_build_dir()
run_command(
  glad_command,
  '--reproducible', # from its own copy of the registry, without downloading
  '--quiet',
  '--api=gl:core=4.6,egl=1.5',
  '--extensions=' + ','.join(
    'GL_ARB_buffer_storage',
    'GL_ARB_clip_control',
    'GL_ARB_indirect_parameters',
    'GL_ARB_pipeline_statistics_query',
    'GL_EXT_texture_filter_anisotropic',
    'GL_KHR_debug',
    'EGL_EXT_device_drm',
    'EGL_EXT_device_enumeration',
    'EGL_EXT_device_query',
    'EGL_EXT_platform_base',
    'EGL_EXT_platform_device',
    'EGL_MESA_platform_surfaceless',
  ),
  '--out-path=' + glad_folder,
  'c',
  '--loader',
  check: true,
)
glad_args = ['-isystem', glad_folder / 'include']
glad = static_library(
  'glad',
  glad_folder / 'src/gl.c',
  glad_folder / 'src/egl.c',
  c_args: glad_args + ['-w', '-O1'],
)
glad_dep = declare_dependency(
  link_with: glad,
  compile_args: glad_args,
  dependencies: cc.find_library('dl', required: false),
)
