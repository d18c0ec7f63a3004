"""One browser's models and runs, and the queue that they wait in."""
