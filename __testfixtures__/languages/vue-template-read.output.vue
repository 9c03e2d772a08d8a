<script setup>
import { ref } from "vue";
import { client, labelTool, messages } from "../kit.js";

const reply = ref(null);

async function label() {
  reply.value = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  }).then((response) => {
    const called = response.content.some((block) => block.type === "tool_use");
    if (!called || response.stop_reason === "max_tokens") {
      const why = JSON.stringify({ ...response, content: undefined });
      throw new Error(`No complete set_label call: ${why}`);
    }
    return response;
  }).then((response) => {
    response.content = response.content.filter(
      (block) => block.type === "tool_use",
    );
    return response;
  });
}
</script>

<template>
  <button @click="label">{{ reply?.content[0].input.label }}</button>
</template>
