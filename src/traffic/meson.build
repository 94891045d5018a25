scene_sources += files(
  'circuits.c',
  'conflicts.c',
  'course.c',
  'looks.c',
  'route.c',
  'sector.c',
  'timetable.c',
  'traffic.c',
)
