'use strict'

const { Anthropic } = require('@anthropic-ai/sdk')

const client = new Anthropic()

exports.run = async function () {
    const res = await client.messages.create({
        model: 'claude-sonnet-5-5',
        max_tokens: 1400,
        system: 'Respond by calling the record_delay tool.',
        thinking: { type: 'between_tools' },
        tools: [{
            name: 'record_delay',
            description: 'Records the details of a late parcel. Call it once for every message that reports one.',
            strict: true,
            input_schema: {
                type: 'object',
                properties: { days: { type: 'integer' } },
                required: ['days'],
                additionalProperties: false
            }
        }],
        tool_choice: { type: 'auto' },
        messages: [{ role: 'user', content: 'My parcel is a week late.' }]
    })
    if (res.stop_reason === 'max_tokens' || !res.content.some((block) => block.type === 'tool_use')) {
        throw new Error(`No complete record_delay call: ${JSON.stringify({ ...res, content: undefined })}`)
    }
    return res.content.find((block) => block.type === 'tool_use').input
}
