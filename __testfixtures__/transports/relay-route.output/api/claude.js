export default async function handler(req, res) {
  const upstream = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "content-type": "application/json", "x-api-key": process.env.ANTHROPIC_API_KEY },
    body: JSON.stringify(req.body),
  });
  res.status(upstream.status).json(await upstream.json());
}
