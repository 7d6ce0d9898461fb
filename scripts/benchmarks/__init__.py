"""The groups of `npm run bench`, and what they run on."""
