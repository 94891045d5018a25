scene_sources += files(
  'box_cast.c',
  'far_city.c',
)
