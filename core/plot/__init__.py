"""The drawing kit. It knows no scene, and imports no torch."""
