name: GitHub issues and their comments
match:
  - {comments_url: "*", number: "*", title: "*"}
  - {issue_url: "*", html_url: "*", created_at: "*"}
bots: {user.type: Bot}
markup: markdown
fields:
  id: url
  thread: [issue_url, url]
  time: created_at
  author: user.login
  title: title
  text: body
