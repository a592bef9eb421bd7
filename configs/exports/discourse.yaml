name: Discourse
match: {post_number: "*", topic_id: "*", cooked: "*"}
posts: {post_type: [1, 4]} # the others say that a topic was closed, and the like
deleted: [{user_deleted: true}, {hidden: true}]
markup: html
fields:
  id: ${topic_id}/${post_number}
  thread: topic_id
  parent: ${topic_id}/${reply_to_post_number}
  time: created_at
  author: username
  text: cooked
