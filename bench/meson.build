
executable('layout-bench', 'micro/layout.c', c_args: strict, dependencies: core_dep)
