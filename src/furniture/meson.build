core_sources += files(
  'arranger.c',
  'catalogue.c',
  'contact.c',
  'floor_rect.c',
  'furnishing.c',
  'lift.c',
  'models.c',
  'nave.c',
  'parts.c',
  'purposes.c',
  'recipes.c',
)
