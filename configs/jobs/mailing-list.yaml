# A folder of monthly mailboxes, analysed every night into a dated table.
# Paths are relative to this file. The other keys are the flags of analyze.
inputs: [archive/*.mbox]
outputs: ["tables/beta-{date}.tsv", tables/latest.wbs]
stats: tables/latest.json
state: state
min-count: 500
