core_sources += files(
  'background.c',
  'city.c',
  'edit.c',
  'ground.c',
  'lookup.c',
  'model_city.c',
  'open_roads.c',
  'raycast.c',
  'store.c',
  'survey.c',
  'tiles.c',
)
