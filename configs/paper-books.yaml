# The settings of Altmann, Pierrehumbert and Motter (2009) for novels and debates.
min-count: 100
cutoff: 50
trim: 0
numbers: true # the paper dropped them only from the Principia
