scene_sources += files(
  'circuits.c',
  'conflicts.c',
  'course.c',
  'looks.c',
  'occupants.c',
  'route.c',
  'sector.c',
  'sight.c',
  'street_life.c',
  'timetable.c',
  'traffic.c',
)
