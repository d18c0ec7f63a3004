"""The sentences in the examples menu."""

FLAGSHIP = "The man saw the astronomer with a telescope"
EXAMPLES = (
    FLAGSHIP,
    "The cat saw the cat",
    "Dogs chase cats",
    "The keys to the cabinet are on the table",
    "She put the money in the bank by the river",
    "The student who asked that question can't sleep",
    "The astronomer looked at the stars through a",
    "Time flies like an arrow",
)
