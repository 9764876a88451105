"""Packing a submission, and checking one as the tester would."""
