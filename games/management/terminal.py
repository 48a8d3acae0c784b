"""Users' text on its way to a terminal."""


def printable(text: str) -> str:
    """Text must not steer the terminal. The joiners belong to emoji and to scripts."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else "\ufffd" for c in text)
