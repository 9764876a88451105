"""Tables, sparring bots, tournaments, comparison, tuning and submissions."""
