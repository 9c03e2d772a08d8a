export const CHOICES = [
  { id: "claude-sonnet-5-5", label: "Standard" },
  { id: "claude-sonnet-4-6", label: "Standard (Sonnet 4.6)" },
];
