name: Stack Exchange posts
match: {PostTypeId: "*", Id: "*"}
posts: {PostTypeId: [1, 2]} # the others describe tags and the site
markup: html
fields:
  id: Id
  thread: [ParentId, Id]
  parent: ParentId
  time: CreationDate
  author: [OwnerUserId, OwnerDisplayName]
  title: Title
  text: Body
---
name: Stack Exchange comments
match: {PostId: "*", Score: "*", Text: "*"}
markup: markdown
fields:
  id: comment-${Id}
  parent: PostId
  time: CreationDate
  author: [UserId, UserDisplayName]
  text: Text
