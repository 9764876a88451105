"""Speed and playing strength, each measured beside a peer."""
