name: Bluesky's Jetstream
match: {did: "*", time_us: "*", kind: "*"}
posts: {commit.collection: app.bsky.feed.post, commit.operation: create}
fields:
  id: at://${did}/app.bsky.feed.post/${commit.rkey}
  thread: commit.record.reply.root.uri
  parent: commit.record.reply.parent.uri
  time: time_us # createdAt is whatever the author's program says
  author: did
  text: commit.record.text
---
name: Bluesky's API
match:
  - {indexedAt: "*", uri: "*", record.createdAt: "*"}
  - {post: "*", post.indexedAt: "*", post.record.createdAt: "*"}
fields:
  id: [uri, post.uri]
  thread: [record.reply.root.uri, post.record.reply.root.uri]
  parent: [record.reply.parent.uri, post.record.reply.parent.uri]
  time: [indexedAt, post.indexedAt]
  author: [author.did, post.author.did]
  text: [record.text, post.record.text]
