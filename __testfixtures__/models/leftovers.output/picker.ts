export const CHOICES = [
  { id: "claude-sonnet-5-5", label: "Standard (Sonnet 5.5)" },
  { id: "claude-sonnet-4-6", label: "Standard" },
];
