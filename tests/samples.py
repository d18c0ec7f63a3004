"""Inputs that several test files share."""

from core.stage import settings
from core.stage.catalogue import every_scene
from scripts import live_app

ROOT = live_app.ROOT
STORED = ROOT / "tests" / "stored"  # files in released formats
SCENES = [(page, scene) for scene, page in live_app.SCENES.items()]
EVERY_SETTING = list(
    dict.fromkeys([*settings.EVERYWHERE, *(s for scene in every_scene() for s in scene.settings)])
)
FLAGSHIP = "The man saw the astronomer with a telescope"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MARKDOWN = "**bold** $x$ :red[hi] <b>a</b> =1+1"
URL_SIGNS = "R&D costs 5% + tax #1"
HINDI = "बंदे ने तारा देखा 🔭"


def repeated(times):
    return " ".join([FLAGSHIP] * times)


def conllu(*sentences):
    """Each sentence is written as word/head pairs."""
    blocks = []
    for sentence in sentences:
        pairs = [pair.rsplit("/", 1) for pair in sentence.split()]
        lines = [
            f"{index}\t{word}\t_\tX\t_\t_\t{head}\tdep\t_\t_\n"
            for index, (word, head) in enumerate(pairs, start=1)
        ]
        blocks.append("# a comment\n" + "".join(lines) + "\n")
    return "".join(blocks)


# Written for these tests, and model-labelled.
TREEBANK = conllu(
    "The/2 dog/3 chased/0 a/5 cat/3 ./3",
    "She/2 likes/0 the/5 red/5 house/2 ./2",
    "We/4 ca/4 n't/4 find/0 Zoë/4",
)
