"""Rules that are unlike Classic in every setting of the first release."""

# No value is the default, so a field that is not read shows.
HOUSE_RULES = {
    "three_ones": 300,
    "more_of_a_kind": "add",
    "three_pairs": 750,
    "four_and_pair": 800,
    "two_triplets": 2500,
    "straight": 2000,
    "low_straight": 600,
    "high_straight": 650,
    "target": 3000,
    "opening": 350,
    "opening_in": "turn",
    "minimum_bank": 200,
    "must_roll_hot_dice": True,
    "finish": "exact_retry",
    "six_of_a_kind_wins": True,
    "farkle_call": True,
    "three_farkles_penalty": 500,
    "piggyback": True,
}
