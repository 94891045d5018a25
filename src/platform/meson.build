gl_sources += files(
)
