"""The `equity` bot: ranges from statistics, equity against them, and the price."""
