core_sources += files(
  'city_file_read.c',
  'city_file_write.c',
  'json_read.c',
  'lots.c',
  'path_file.c',
  'plan_svg.c',
  'plan_text.c',
  'png.c',
  'textures.c',
  'y4m.c',
)
