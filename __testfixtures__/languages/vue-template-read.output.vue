<script setup>
import { ref } from "vue";
import { client, labelTool, messages } from "../kit.js";

const reply = ref(null);

async function label() {
  reply.value = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
}
</script>

<template>
  <button @click="label">{{ reply?.content[0].input.label }}</button>
</template>
