name: Hacker News
match:
  - {by: "*", type: &types [story, comment, job, poll, pollopt], time: "*"}
  - {deleted: true, type: *types, time: "*"}
deleted: [{deleted: true}, {dead: true}, {text: ["[dead]", "[flagged]", "[delayed]"]}]
markup: html
fields:
  id: id
  parent: [parent, poll]
  time: time
  author: by
  title: title
  text: text
