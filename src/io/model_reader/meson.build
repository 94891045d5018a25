if not with_models
  subdir_done()
endif
model_reader_parts = static_library(
  'model_reader',
  files(
    'images.c',
    'inspect.c',
    'materials.c',
    'meshes.c',
    'nearby.c',
    'nodes.c',
    'read.c',
    'simplify.c',
    'units.c',
  ),
  c_args: strict,
  dependencies: [core_dep, model_needs],
  gnu_symbol_visibility: 'hidden',
)
modules += shared_module(
  'citymark-models',
  name_prefix: '',
  name_suffix: module_ending,
  link_whole: model_reader_parts,
  dependencies: [core_dep, model_needs],
  install: true,
  install_dir: module_folder,
)
