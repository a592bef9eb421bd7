# The settings of Altmann, Pierrehumbert and Motter (2009) for USENET groups.
min-count: 10001 # "more than 10,000 times"
cutoff: 50
trim: 20
numbers: false
collation: threads
min-posts: 2
drop-outliers: true # the paper removed long threads in other languages
tokens: paper
repeats: keep
code: keep
