"""Who eliminated whom: the rule, the live listener and the ledger."""
