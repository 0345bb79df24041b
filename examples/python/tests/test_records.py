import pickle

import pytest

from jumprace import Game, Record

SAVED = '[Rules "ugolki"]\n[Event "Kitchen table"]\n\n1. c3-e3 e5-e4 {opens the diagonal} 2. a1-c3-e5 resign=2 1-0\n'


def test_a_record_is_written_as_the_notation_says():
    record = Record(Game("ugolki").start())
    record.set_tag("Event", "Kitchen table")
    record.play(record.position.action("c3-e3"))
    record.play(record.position.legal_move("e5-e4"))
    record.add_comment("opens the diagonal")
    record.play("a1-c3-e5")
    record.resign(1)
    assert str(record) == SAVED
    assert record == Record.parse(SAVED) == Record.parse(SAVED.encode("utf-16"))
    assert Record.parse_all(f"{SAVED}\n{SAVED}") == [record, record]
    assert (record.tags, record.outcome.winner) == ({"Event": "Kitchen table"}, 0)
    assert [(at.army, str(move)) for at, move in record.history()] == [(0, "c3-e3"), (1, "e5-e4"), (0, "a1-e5")]


def test_a_pickle_keeps_what_was_undone():
    record = Record.parse(SAVED, "fixed")
    assert record.undo()
    copy = pickle.loads(pickle.dumps(record))
    assert (copy, copy.ply, copy.outcome, copy.game.perspective) == (record, 3, None, "fixed")
    assert (copy.redo(), copy.redo(), str(copy)) == (True, False, SAVED)


def test_a_record_ends_by_repetition_and_by_agreement():
    record = Record(Game("ugolki,repetition=2").start())
    for move in ["d4-d5", "e5-e4", "d5-d4", "e4-e5"]:
        record.play(move)
    assert (record.outcome.reason, record.position.outcome) == ("repetition", None)
    record.undo()
    record.agree_draw()
    assert record.outcome.reason == "agreement"


@pytest.mark.parametrize(
    ("method", "arguments"),
    [("play", ["a1-a8"]), ("play", [-1]), ("resign", [2]), ("resign", [255]), ("set_tag", ["two words", "x"])],
)
def test_a_refusal_changes_nothing(method, arguments):
    record = Record.parse(SAVED)
    record.undo()
    before = str(record)
    with pytest.raises(ValueError):
        getattr(record, method)(*arguments)
    assert str(record) == before


def test_an_ending_names_the_players():
    record, names = Record.parse(SAVED), ("Anna", "Boris")
    assert "Anna wins" in record.ending(names)
    assert "layer 1 wins" in record.ending()
    assert "Boris" in record.placing(1, names)
    with pytest.raises(ValueError, match="no player"):
        record.placing(2)
    record.undo()
    assert (record.ending(), record.placing(0)) == (None, None)


def test_a_mistyped_start_is_refused():
    with pytest.raises(ValueError, match="FEN"):
        Record.parse('[Rules "ugolki"]\n[FEN "d4,b1/e5,h9 1"]\n\n*\n')


def test_bad_text_is_refused_with_its_line():
    with pytest.raises(ValueError, match="line 9"):
        Record.parse_all(SAVED + "\n" + SAVED.replace("c3-e3", "c3-h3"))
    with pytest.raises(TypeError):
        Record.parse(7)
