name: Discord, as DiscordChatExporter writes it
match: {isPinned: "*", timestamp: "*", author.id: "*"}
posts: {type: [Default, Reply]}
bots: {author.isBot: true}
markup: chat
fields:
  id: id
  parent: reference.messageId
  time: timestamp
  author: [author.name, author.id]
  group: ../channel.name
  text: content
