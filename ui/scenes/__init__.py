"""The scenes of the pages that have outgrown one script."""
