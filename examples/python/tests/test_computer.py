import copy
import pickle
import random
import threading

import pytest

from jumprace import Bot, Game, Move, Record, play_match

SMALL = Game("ugolki,size=6,men=3,limit=40")


def play_out(bot, start):
    record = Record(start)
    while not record.outcome:
        record.play(bot.choose(record))
    return record


def test_a_seed_plays_the_same_game():
    first, again, other = (play_out(Bot(SMALL, "beginner", seed=seed), SMALL.start()) for seed in [1, 1, 2])
    assert first == again != other


def test_an_analysis_proves_a_win_and_a_loss():
    game = Game("ugolki")
    analysis = Bot(game, "hard").analyze(game.position("d4/h1 1"))
    assert (analysis.win_in, analysis.loss_in, analysis.line[0]) == (1, None, Move("d4-e5"))
    assert analysis.lead > 0
    assert Bot(game, "hard").analyze(game.position("d4/h1 2")).loss_in == 1
    assert 0 < Bot(game, budget=5000).analyze(game.start()).nodes <= 5000


def test_a_review_finds_a_missed_win():
    record = Record.parse('[Rules "ugolki"] [Position "d4/h2 1"] d4-c3')
    [review] = Bot(record.game).review(record)
    assert (review.played, review.better, review.analysis.win_in) == (Move("d4-c3"), Move("d4-e5"), 1)
    assert review.cost > 0
    assert review.grade in ["inaccurate", "mistake", "blunder"]
    [review] = Bot(record.game).review(Record.parse('[Rules "ugolki"] [Position "d4/h2 1"] d4-e5'))
    assert (review.grade, review.cost, review.better) == ("fine", 0, None)


def test_a_bot_that_is_given_a_record_does_not_draw_a_won_game():
    record = Record.parse(
        '[Rules "ugolki,camp=1x1,repetition=3"] [Position "f6/h1 2"] h1-h2 f6-e5 h2-h1 e5-f6 h1-h2 f6-e5 h2-h1'
    )
    assert Move("e5-f6") not in [Bot(record.game).choose(record), Bot(record.game).analyze(record).line[0]]


def test_a_bot_and_its_reports_can_be_sent_to_a_worker():
    bot, record = Bot(SMALL, "beginner", seed=3, budget=500), Record("d4/f1 1", SMALL)
    record.play("d4-c3")
    reports = [bot.analyze(record), *bot.review(record), play_match(SMALL, bot, bot, games=2, most_rounds=3)]
    assert pickle.loads(pickle.dumps(reports)) == copy.deepcopy(reports) == reports
    bot = Bot(SMALL, "beginner", seed=3, budget=500)
    twins = [pickle.loads(pickle.dumps(bot)), copy.copy(bot), copy.deepcopy(bot)]
    assert [play_out(twin, SMALL.start()) for twin in twins] == [play_out(bot, SMALL.start())] * 3


def test_a_time_limit_stops_a_search_that_has_no_other():
    bot, start = pickle.loads(pickle.dumps(Bot("halma", "hard", seconds=0.05))), Game("halma").start()
    assert bot.choose(str(start)) in start.moves()
    assert Bot("halma", "hard", seconds=0).analyze(start).nodes < Bot("halma", "hard").analyze(start).nodes


def test_a_random_player_loses_a_match():
    rng = random.Random(1)
    score = play_match(SMALL, lambda position: rng.choice(position.legal_actions()), Bot(SMALL, "easy"), games=20)
    assert (score.wins, score.draws, score.losses, score.unfinished, score.share) == (0, 0, 20, 0, 0)
    assert score.interval == pytest.approx((0, 1.96**2 / (20 + 1.96**2)), abs=1e-6)


def test_one_bot_can_play_both_seats():
    bot = Bot(SMALL, "easy")
    assert play_match(SMALL, bot, bot, games=4, most_rounds=3).unfinished == 4


def test_a_players_own_error_stops_a_match():
    with pytest.raises(ZeroDivisionError):
        play_match(SMALL, Bot(SMALL), lambda position: 1 // 0)


@pytest.mark.parametrize("method", ["choose", "analyze", "review"])
def test_a_search_lets_other_threads_run_and_can_be_interrupted(method, ctrl_c):
    record = Record(Game("halma").start())
    record.play("e2-f2")
    bot, shown = Bot(record.game, "hard", budget=10**10), []
    other = threading.Timer(0.02, lambda: shown.append(repr(bot)))
    other.start()
    with ctrl_c():
        getattr(bot, method)(record)
    other.join()
    assert shown == ["<Bot for halma, hard>"]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Bot(SMALL, "expert"), ValueError, "`hard`"),
        (lambda: Bot(SMALL, seconds=float("nan")), ValueError, "out of range"),
        (lambda: Bot(SMALL).choose(7), TypeError, "a Position or its text"),
        (lambda: Bot(SMALL, seed=-1), ValueError, "out of range"),
        (lambda: Bot(SMALL).choose(Game("halma").start()), ValueError, "not of `halma`"),
        (lambda: Bot(SMALL).review(Record(Game("halma").start())), ValueError, "not of `halma`"),
        (lambda: Bot(SMALL).analyze(SMALL.position("f6/c3 2")), ValueError, "over"),
        (lambda: play_match(SMALL, Bot(SMALL), "easy"), TypeError, "a Bot or a function"),
        (lambda: play_match(SMALL, Bot(SMALL), lambda position: "pass"), ValueError, "may not pass"),
        (lambda: play_match(SMALL, Bot(SMALL), lambda position: None), TypeError, "not None"),
    ],
)
def test_a_bad_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
