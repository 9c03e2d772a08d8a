import { client, messages } from '../kit.js'

export async function ask () {
  const body = { model: 'claude-sonnet-4-6', max_tokens: 500, messages: [] }
  body.temperature = 0.2
  ;[...messages].forEach(turn => body.messages.push(turn))
  const { stop_reason } = await client.messages.create(body)
  return stop_reason
}
