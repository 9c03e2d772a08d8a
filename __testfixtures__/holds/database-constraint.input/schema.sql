create table drafts (
  author text check (author in ('person', 'claude-sonnet-4-6'))
);
