"""Tournament histories and summaries: a small grammar for each room, over shared bookkeeping."""
