import pytest

from trfkit.generator.config import Style, read_settings, settings_like
from trfkit.generator.play import generate
from trfkit.generator.settings import Settings, Span
from trfkit.model.errors import InvalidInputError, LimitError
from trfkit.model.points import Scoring


@pytest.fixture
def read(tmp_path):
    def settings(text, style=None):
        (tmp_path / "rtg.cfg").write_text(text)
        return read_settings(tmp_path / "rtg.cfg", style)

    return settings


def test_bbp_rates_are_one_in_so_many(read):
    settings = read(
        "# a note\r\nPlayersNumber=12\r\nRoundsNumber = 5 # few\nForfeitRate=20\nRetiredRate=10\n"
        "HalfPointByeRate=4\nDrawPercentage=25\nPointsForWin=3\nPointsForDraw=1.0\n"
    )
    assert (settings.players, settings.rounds) == ((12, 12), (5, 5))
    rates = settings.forfeits, settings.withdrawals, settings.half_byes, settings.draws
    assert rates == (0.05, 0.1, 0.05, 0.25)
    assert settings.scoring == Scoring.of(300, 100)


def test_javafo_rates_are_in_a_thousand(read):
    settings = read("ForfeitRate=20\nHPBRate=5\nPABPoints=0.5\nPlayersNumber=30\nGroups=10")
    assert (settings.forfeits, settings.half_byes) == (0.02, 0.005)
    assert settings.scoring == Scoring(pairing_bye=50)
    ratings = [player.rating for player in generate(settings, 1).event.players]
    assert 1500 < min(ratings) < max(ratings) < 2400


def test_the_style_decides_only_where_the_keys_do_not(read):
    assert read("ForfeitRate=10").forfeits == 0.1
    assert read("ForfeitRate=10", Style.JAVAFO).forfeits == 0.01
    assert read("ForfeitRate=10\nRetiredRate=9", Style.JAVAFO).forfeits == 0.1


def test_every_fault_is_reported_with_its_line(read):
    with pytest.raises(InvalidInputError) as caught:
        read("Players=3\nRoundsNumber=5\nForfeitRate=0\nPointsForWin=much\nRoundsNumber")
    assert [finding.line for finding in caught.value.findings] == [1, 3, 4, 5]


def test_a_value_past_a_limit_names_the_file(read):
    with pytest.raises(LimitError, match=r"rtg\.cfg: players"):
        read("PlayersNumber=10000")


def test_a_model_lends_its_ratings_rounds_and_scoring():
    model = generate(Settings(Span(9, 9), Span(4, 4), scoring=Scoring.of(300, 100)), 1).event
    event = generate(settings_like(model), 2).event
    assert [p.rating for p in event.players] == [p.rating for p in model.players]
    assert (event.rounds_paired, event.scoring) == (4, model.scoring)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_a_settings_file_is_read_as_it_was_saved(tmp_path, encoding):
    (tmp_path / "rtg.cfg").write_text("PlayersNumber=12\r\n# für Montag\r\n", encoding)
    assert read_settings(tmp_path / "rtg.cfg").players == (12, 12)
