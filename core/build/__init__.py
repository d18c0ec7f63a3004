"""The commands that make what ships in `core/data`."""
