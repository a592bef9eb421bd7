name: Telegram
match:
  - {from_id: "*", type: message, id: "*"}
  - {actor_id: "*", type: service, id: "*"}
posts: {type: message}
fields:
  id: ["${../id}/${id}", id] # each chat numbers its own
  parent: ["${../id}/${reply_to_message_id}", reply_to_message_id]
  time: [date_unixtime, date]
  author: [from, from_id]
  group: ../name
  text: text
