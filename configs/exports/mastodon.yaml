name: Mastodon's outbox
match: {actor: "*", type: [Create, Announce], object: "*"}
posts: {type: Create} # the others boost someone else's post
markup: html
fields:
  id: object.id
  parent: object.inReplyTo
  time: published
  author: actor
  title: object.summary
  text: object.content
---
name: Mastodon's API
match: {visibility: "*", uri: "*", account.acct: "*"}
posts: {reblog: ""}
markup: html
fields:
  id: id
  parent: in_reply_to_id
  time: created_at
  author: account.acct
  title: spoiler_text
  text: content
