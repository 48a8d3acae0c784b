from collections import Counter

from games.rules import dice


def test_the_scheme_gives_the_faces_that_it_always_has():
    # printf 1:0 | openssl dgst -sha256 -hmac example   begins 66 b3 70 be 89 e0
    assert dice.roll("example", 1, 6) == (1, 6, 5, 5, 6, 3)
    assert dice.roll("example", 2, 6) == (3, 1, 3, 2, 1, 4)
    assert dice.SCHEME == "hmac-sha256-v1"


def test_a_byte_that_would_bias_the_dice_is_passed_over():
    # This roll's bytes begin 216 253 159 38 58 172 74.
    assert dice.roll("example", 7, 6) == (1, 4, 3, 5, 5, 3)


def test_every_face_comes_from_as_many_bytes_as_any_other(monkeypatch):
    monkeypatch.setattr(dice.hmac, "digest", lambda *_: bytes(range(256)))
    assert Counter(dice.roll("any", 1, 252 * 4)) == dict.fromkeys(range(1, 7), 42 * 4)


def test_a_roll_goes_on_past_one_digest_without_repeating_it():
    faces = dice.roll("example", 1, 100)
    assert faces[:6] == dice.roll("example", 1, 6)
    assert bytes(faces).count(bytes(faces[:12])) == 1


def test_pairs_of_faces_fall_evenly():
    pairs = Counter(dice.roll("example", number, 2) for number in range(36_000))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in pairs.values())
    assert len(pairs) == 36
    assert chi_squared < 66.6  # Fair dice pass 999 times in 1,000.


def test_the_hash_that_is_shown_is_the_sha256_of_the_seed():
    digest = "50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c"
    assert dice.seed_hash("example") == digest
