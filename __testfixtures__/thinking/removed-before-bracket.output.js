import { client, messages } from '../kit.js'

export async function ask () {
  const body = {
    model: 'claude-sonnet-5-5',
    max_tokens: 500,
    thinking: { type: 'between_tools' },
    messages: [],
  }
  ;[...messages].forEach(turn => body.messages.push(turn))
  const { stop_reason } = await client.messages.create(body)
  return stop_reason
}
