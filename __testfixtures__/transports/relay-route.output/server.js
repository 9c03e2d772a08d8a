import Anthropic from "@anthropic-ai/sdk";
import express from "express";

const client = new Anthropic();
const app = express();

app.post("/plain", async (req, res) => {
  res.json(await client.messages.create(req.body));
});
