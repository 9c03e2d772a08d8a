import Anthropic from "@anthropic-ai/sdk";
import express from "express";

const client = new Anthropic();
const app = express();

app.post("/wrapped", async (req, res) => {
  res.json({ ok: true, reply: await client.messages.create(req.body) });
});

app.post("/checked", async (req, res) => {
  if (!req.body.model.includes("-4-")) return res.sendStatus(400);
  res.json(await client.messages.create(req.body));
});
