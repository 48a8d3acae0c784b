"""Everything that the rules can refuse, each with the sentence that says why."""

from enum import Enum


def gettext_noop(sentence: str) -> str:
    """Mark a sentence for the site's translators, without depending on Django."""
    return sentence


class Why(Enum):
    GAME_OVER = gettext_noop("The game is over.")
    ROLL_FIRST = gettext_noop("Roll the dice first.")
    KEEP_SOMETHING = gettext_noop("Pick at least one scoring die first.")
    NOT_SHOWING = gettext_noop("You can only keep dice that you have just rolled.")
    NOT_SCORING = gettext_noop("Every die you keep must score.")
    KEEP_ALL = gettext_noop("You must keep every die that scores.")
    PAST_TARGET = gettext_noop("That would take you past %(target)s, which you must hit exactly.")
    MUST_BANK = gettext_noop("That lands exactly on %(target)s. Bank it to win!")
    OPENING_ROLL = gettext_noop("You need %(opening)s in one roll to get on the board.")
    OPENING_TURN = gettext_noop("You need %(opening)s in one turn to get on the board.")
    MINIMUM_BANK = gettext_noop("You need at least %(minimum)s to bank.")
    ROUND_BANK = gettext_noop("%(points)s ends in 50, and only round hundreds can be banked.")
    MUST_ROLL = gettext_noop("Hot dice must be rolled again before you bank.")
    CALL_OR_PASS = gettext_noop("That was a farkle. Call it and roll again, or pass.")
    NO_FARKLE = gettext_noop("There is no farkle to call or pass.")
    NO_PIGGYBACK = gettext_noop("There are no points to piggyback on.")
    TURN_BEGUN = gettext_noop("Points can only be entered at the start of a turn.")
    ENTERED_POINTS = gettext_noop(
        "%(points)s cannot be scored: points go in steps of 50, from 0 to %(most)s."
    )
    # Translators: Either number may be 1.
    DICE_COUNT = gettext_noop("This roll is of %(count)s dice, not %(given)s.")
    NOT_PLAYING = gettext_noop("That player is not in the game.")
    LAST_ROUND = gettext_noop("Nobody can join in the last round.")
    ALREADY_LAST = gettext_noop("This is the last round already.")
    TABLE_FULL = gettext_noop("All %(most)s seats of this game have been used.")
    # Translators: For programs. Leave “do” in English.
    UNKNOWN_MOVE = gettext_noop("A move needs a “do” that is one of: %(moves)s.")
    FACES_FIELD = gettext_noop("“%(field)s” must be a list of up to six faces from 1 to 6.")
    NUMBER_FIELD = gettext_noop("“%(field)s” must be a whole number.")
    # Translators: For programs. Leave “name” in English.
    NAME_FIELD = gettext_noop("“name” must be the newcomer’s name.")
    ALTERED_ROLL = gettext_noop(
        "This roll was altered: the record shows %(shown)s, but the seed gives %(rolled)s."
    )

    # Translators: For programs. Leave “rules” in English.
    RULES_SHAPE = gettext_noop("“rules” must hold a preset, settings, or both.")
    UNKNOWN_SETTING = gettext_noop("There is no setting called “%(setting)s”.")
    # Translators: Here and below, "setting" is a field's label, of any gender and number.
    SETTING_CHOICE = gettext_noop("“%(setting)s” must be one of: %(choices)s.")
    # Translators: For programs. Leave true and false in English.
    SETTING_SWITCH = gettext_noop("“%(setting)s” must be true or false.")
    SETTING_POINTS = gettext_noop(
        "“%(setting)s” must be a multiple of 50 from %(least)s to %(most)s."
    )
    SETTING_COUNT = gettext_noop("“%(setting)s” must be a whole number from %(least)s to %(most)s.")
    OWN_LIST = gettext_noop("“%(setting)s” must be a list of at most %(most)s combinations.")
    # Translators: For programs. Leave “dice” and “points” in English.
    OWN_KEYS = gettext_noop("Each of “%(setting)s” must have “dice” and “points”, and no more.")
    OWN_DICE = gettext_noop(
        "Each of “%(setting)s” needs three to six dice: a face from 1 to 6, "
        "or a letter from a to f for any face."
    )
    OWN_POINTS = gettext_noop(
        "Each of “%(setting)s” must be worth a multiple of 50 from %(least)s to %(most)s."
    )
    ABOVE_TARGET = gettext_noop("“%(setting)s” cannot be more than the target of %(target)s.")
    BANK_WITH_PENALTY = gettext_noop(
        "With a penalty for three farkles, “%(setting)s” can be at most %(most)s."
    )
    PENALTY_WITH_FIVE = gettext_noop("With five dice, “%(setting)s” can be at most %(most)s.")
    CANCELS_WITH_PENALTY = gettext_noop(
        "“%(setting)s” cannot go with a penalty for three farkles. Choose one of them."
    )
    KEEP_ALL_WITH_OWN = gettext_noop(
        "“%(setting)s” cannot go with both an exact finish and your own combinations."
    )
    HOT_DICE_TOO_EASY = gettext_noop(
        "With “%(setting)s” as they are, all the dice would score in more than 3 turns of 5, "
        "and turns would hardly end. Take out one that comes up often."
    )
    HEAD_START = gettext_noop(
        "A head start must be a multiple of 50 from 0 to %(most)s, below the target of %(target)s."
    )
    OPENING_TOO_RARE = gettext_noop(
        "“%(setting)s” is too high: fewer than 1 in 100 rolls are worth %(opening)s. "
        "Lower it, or count it over a whole turn."
    )


class RuleError(ValueError):
    """A code and its values. `str()` gives the English sentence; the site translates its own."""

    def __init__(self, why: Why, **values: int | str) -> None:
        super().__init__(why)
        self.why = why
        self.values = values

    def __str__(self) -> str:
        sentence: str = self.why.value
        return sentence % {
            key: f"{value:,}" if isinstance(value, int) else value
            for key, value in self.values.items()
        }


class IllegalMove(RuleError):
    """The move is malformed, or the rules do not allow it now."""


class InvalidRules(RuleError):
    """A setting is unknown, or has a value that is not allowed."""
