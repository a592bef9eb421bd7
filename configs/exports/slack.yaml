name: Slack
match: {ts: "*", type: message}
posts: {subtype: ["", thread_broadcast, reply_broadcast, me_message, bot_message, tombstone]}
bots: {bot_id: "*"}
deleted: {subtype: tombstone}
markup: chat
fields:
  id: ts
  thread: thread_ts
  time: ts
  author: user
  group: $folder
  text: text
