"""The encoder, written to be read."""
