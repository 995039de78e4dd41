"""What an event does to ratings, and who meets the requirements of a norm."""

from trfkit.api.norms import CHAMPIONSHIPS, EXEMPTIONS, norms_of
from trfkit.api.ratings import PACES, ratings_of
from trfkit.reports.norms import blocks as norm_blocks
from trfkit.reports.ratings import blocks as rating_blocks
from trfkit.web.address import Address
from trfkit.web.opened import Opened
from trfkit.web.rendering import Saved, Shown, saved_as


def ratings(opened: Opened, at: Address) -> Shown | Saved:
    """Everybody's change; or one `player`'s, game by game."""
    asked = {name: at.get(name) for name in ("k", "pace")}
    result = opened.kept(
        str(at.to("ratings", player=at.get("player"), **asked)),
        lambda: ratings_of(
            opened.event(at), rating_list=opened.rating_list, k=at.number("k"),
            rating_type=at.get("pace"), player=at.number("player"),
        ),
    )  # fmt: skip
    numbers = () if result.in_detail else (each.player.number for each in result.players)
    return saved_as(at, result, "ratings") or Shown(
        "ratings",
        blocks=list(rating_blocks(result)),
        findings=result.findings,
        links={number: at.to("ratings", player=number, **asked) for number in numbers},
        asked=asked,
        paces={pace: pace.capitalize() for pace in PACES},
    )


def norms(opened: Opened, at: Address) -> Shown | Saved:
    """With the figures for the certificates and the event's report."""
    asked = {name: at.get(name) for name in ("exempt", "championship")}
    result = norms_of(opened.event(at), exempt=asked["exempt"], championship=asked["championship"])
    return saved_as(at, result, "norms") or Shown(
        "norms",
        blocks=norm_blocks(result),
        findings=result.findings,
        asked=asked,
        exemptions={article: f"{article}: {words}" for article, words in EXEMPTIONS.items()},
        championships={name: name.replace("-", " ").capitalize() for name in CHAMPIONSHIPS},
    )
