"""Draws a View's controls and its chart."""
