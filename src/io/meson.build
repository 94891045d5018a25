core_sources += files(
  'city_file_additions.c',
  'city_file_map.c',
  'city_file_names.c',
  'city_file_read.c',
  'city_file_tags.c',
  'city_file_write.c',
  'exif.c',
  'export.c',
  'export_instances.c',
  'export_materials.c',
  'exporter.c',
  'glb.c',
  'glb_camera.c',
  'glb_json.c',
  'glb_materials.c',
  'json_print.c',
  'json_read.c',
  'lots.c',
  'model_file.c',
  'obj.c',
  'path_file.c',
  'plan_svg.c',
  'plan_text.c',
  'png.c',
  'textures.c',
  'y4m.c',
)

# Only the program writes these.
picture_sources = files(
  'building_ids.c',
  'mp4_tag.c',
  'picture_exr.c',
  'picture_png.c',
)

# The model reader is a module, built in model_reader/ once the core is.
models = get_option('models').disable_auto_if(on_windows)
model_needs = [
  dependency('assimp', version: '>=5.2', include_type: 'system', required: models),
  cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h', required: models),
]
with_models = model_needs[0].found() and model_needs[1].found()
