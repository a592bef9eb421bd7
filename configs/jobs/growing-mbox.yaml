# One mailbox that only grows, with the paper's settings. Each run parses its new end.
config: paper-usenet
inputs: [list.mbox]
outputs: [beta.csv]
