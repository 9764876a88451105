"""The DuckDB store of games, hands and actions. `schema.sql` defines it."""
