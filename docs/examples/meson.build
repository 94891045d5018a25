foreach example : ['custom_building', 'level', 'own_engine']
  executable(example, example + '.c', c_args: strict, dependencies: citymark_dep)
endforeach
