from tests.rules.table import ADA, after, bank, call, game, keep, roll, scores


def test_six_equal_dice_win_at_once_even_off_the_board_and_add_no_points():
    state = after(game(0, 9950, six_of_a_kind_wins=True), roll("222222"))
    assert (state.winner, scores(state)) == (ADA, [0, 9950])


def test_they_win_where_they_would_bust():
    state = game(9950, 0, finish="exact", six_of_a_kind_wins=True)
    assert after(state, roll("666666")).winner == ADA


def test_they_win_in_the_last_round():
    state = after(game(0, 9000, six_of_a_kind_wins=True), roll("223346"), roll("111236"))
    state = after(state, keep("111", roll="555"), keep("555", roll="111236"))
    assert after(state, bank("111"), roll("333333")).winner == ADA


def test_they_win_after_hot_dice_or_a_call():
    state = game(six_of_a_kind_wins=True, farkle_call=True)
    assert after(state, roll("123456"), keep("123456", roll="444444")).winner == ADA
    assert after(state, roll("223346"), call("444444")).winner == ADA


def test_they_must_fall_in_one_roll():
    assert not after(game(six_of_a_kind_wins=True), roll("222346"), keep("222", roll="222")).over


def test_in_classic_they_only_score():
    assert not after(game(), roll("222222")).over
