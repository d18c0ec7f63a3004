"""One training loop, and what it runs."""
