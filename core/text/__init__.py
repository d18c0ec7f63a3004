"""From typed text to the tokens and ids that a model reads."""
