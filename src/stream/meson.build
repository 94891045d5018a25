scene_sources += files(
  'stream.c',
  'order.c',
  'cache.c',
)
