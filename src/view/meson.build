scene_sources += files(
  'room_light.c',
  'scene_batches.c',
  'scene_selection.c',
  'selection.c',
  'sun_map.c',
  'far_selection.c',
  'furnished.c',
  'horizon.c',
  'land_selection.c',
  'detail.c',
)
