# glad writes into subfolders, which a meson target cannot name, so it runs at set-up.
glad_folder = meson.current_build_dir()
run_command(
  find_program('glad'),
  '--reproducible', # from its own copy of the registry, without downloading
  '--quiet',
  '--api=gl:core=4.6,egl=1.5',
  '--extensions=' + ','.join(
    'GL_ARB_buffer_storage',
    'GL_ARB_clip_control',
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
