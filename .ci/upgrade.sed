# The changelog's upgrade steps, as far as the programs of the last release's user docs need them.
s/Diagram::of\(/Diagram::new(/g
