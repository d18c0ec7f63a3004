"""The parts of the model, in the order in which a sentence meets them."""

from enum import Enum


class Part(Enum):
    """Each is its name on screen, and the scene that explains it."""

    WORDS = "words", "words-into-vectors"
    POSITIONS = "positions", "shuffle"
    ATTENTION = "attention", "matrix"
    ADD_AND_NORM = "add & norm", "layernorm"
    FEED_FORWARD = "feed-forward", "feed-forward"
    ANSWER = "answer", "two-readings"

    def __init__(self, label: str, scene: str) -> None:
        self.label, self.scene = label, scene
