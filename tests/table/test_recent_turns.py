"""The last few turns are stored as bare lists, and read by name."""

import json

from games.language.text import as_plain_text
from games.models import Game, Player
from games.models.recent import read_recent
from games.table.presenters.words import recent_in_words

# As releases wrote them: the last two values only where a turn set someone back.
STORED = [[0, "bank", 300, 0, "timer"], [1, "bank", 300, 0, "person", False, [[1, 0, 0]]]]


def test_what_releases_stored_is_read_by_name_and_worded():
    plain, bumping = turns = Game(recent=STORED).recent_turns
    assert (plain.outcome, plain.by, plain.cancelled, plain.bumps) == ("bank", "timer", False, [])
    assert [(bump.by, bump.player, bump.after) for bump in bumping.bumps] == [(1, 0, 0)]
    assert [
        as_plain_text(recent_in_words([Player(name="Ada"), Player(name="Bo")], turn, 6))
        for turn in turns
    ] == [
        "Time ran out: 300 banked for Ada",
        "Bo banked 300 · Bo bumped Ada back to 0",
    ]


def test_what_is_read_can_be_stored_again():
    turns = read_recent(STORED)
    assert read_recent(json.loads(json.dumps(turns))) == turns
