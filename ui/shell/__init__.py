"""What surrounds every scene: the menu, the keys, the URL and Share."""
