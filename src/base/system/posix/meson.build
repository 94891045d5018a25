core_sources += files('c_locale.c', 'cgroup.c', 'files.c', 'machine.c', 'proc.c', 'process.c', 'startup.c', 'zone_rules.c')
add_project_arguments('-DPRINTF_DIALECT=printf', language: 'c')
