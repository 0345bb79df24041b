import pytest

SEVEN_GAMES = ["chinese-checkers", "super-chinese-checkers", "halma", "ugolki", "pyramid", "salta", "conspirators"]
MORE_SEATS = ["halma,players=4,teams=2", "chinese-checkers,players=6,teams=3", "chinese-checkers,armies=3"]


@pytest.fixture(params=[*SEVEN_GAMES, *MORE_SEATS, "chinese-checkers,players=1"])
def rules(request):
    return request.param
