# The settings of Altmann, Pierrehumbert and Motter (2009) for novels and debates.
min-count: 100 # "100 or more times" (Text S1, I B)
cutoff: 50
trim: 0
numbers: true # the paper dropped them only from the Principia
tokens: paper
