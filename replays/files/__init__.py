"""From paths to text and JSON values, with no poker in it."""
