"""What another candidate would do to its players, down to facts that they can check."""

from collections.abc import Callable, Sequence
from itertools import combinations, islice

from trfkit.explain.dutch.trace import Loss, Trace, both_ways
from trfkit.explain.dutch.wording import ON_COLOURS, amount, counted
from trfkit.explain.legality import colour_history, pair_bars
from trfkit.explain.words import names, points, who
from trfkit.matching.graphs import members
from trfkit.model.points import short_points
from trfkit.pairing.dutch import criteria
from trfkit.pairing.dutch.bracket import Bracket, Candidate, effects, looks_to_the_end
from trfkit.pairing.dutch.quick.look_ahead import DEAD_END
from trfkit.pairing.position import Card
from trfkit.text import figure, some

_MOST_FACTS = 2  # more of one kind are not read aloud

_COLOUR_HARM: dict[object, str] = {
    criteria.colour_difference_beyond_two: "with three more games in one colour than the other",
    criteria.same_colour_three_times: "with the same colour a third time running",
    criteria.colour_preference_denied: "without the colour due",
    criteria.strong_preference_denied: "with two more games in one colour than the other",
}


class Consequences:
    """Tells the first criterion on which a candidate loses.

    `supposed` are the players of the supposition: two who are to meet, or one who is to move down.
    """

    def __init__(self, trace: Trace, loss: Loss, supposed: Sequence[int] = ()) -> None:
        assert loss.values
        self.trace, self.step, self.other = trace, loss.step, loss.other
        self.theirs, self.ours = loss.values
        self.rule = self.theirs.criterion.name
        self.supposed = set(supposed)

    def clause(self) -> str:
        """What would happen, in a clause with `would`; then a sentence on the rule, unended."""
        charge = self.theirs.criterion.charge
        tellers: dict[object, Callable[[], str]] = {
            criteria.downfloater: self._more_downfloaters,
            criteria.downfloater_score: self._wider_differences,
            criteria.pairing_score_difference: self._wider_differences,
            None: self._next_bracket,
            criteria.unplayed_games_of_bye: self._bye,
            **dict.fromkeys(ON_COLOURS, self._colours),
        }
        return f"{tellers.get(charge, self._repeated_floats)()} ({self.rule})"

    def _more_downfloaters(self) -> str:
        left = [player for player in self.other.downfloaters if player not in self.supposed]
        why = why_unpaired(self.trace, self.step.bracket, left, self.supposed)
        if len(left) == 1 and not why:
            why = ", as the odd one out"
        fewest = len(self.step.chosen.downfloaters)
        enough = f"{figure(fewest)} is enough" if fewest else "nobody has to"
        return (
            f"{names(self.trace.of(left))} would be left without an opponent in the group{why}. "
            f"As few players as possible move down, and here {enough}"
        )

    def _wider_differences(self) -> str:
        fates = [
            f"{who(card)}, with {points(card.score)}, would {self._fate(card)}"
            for card in self._worse_off()
        ]
        rule = "The rules keep the differences in score between opponents as small as they can"
        return f"{', and '.join(fates)}. {rule}"

    def _fate(self, card: Card) -> str:
        mate = both_ways(self.other.pairs).get(card.index)
        if mate is not None:
            opponent = self.trace.cards[mate]
            return f"meet {who(opponent)}, who has {short_points(opponent.score)}"
        if card.index in self.supposed:
            return "be paired with a still lower score"
        why = why_unpaired(self.trace, self.step.bracket, [card.index], self.supposed)
        return f"have to move further down{why}"

    def _next_bracket(self) -> str:
        trace, bracket, floaters = self.trace, self.step.bracket, self.other.downfloaters
        residents = list(members(bracket.following))
        score = trace.cards[residents[0]].score
        group = f"the {short_points(score)}-point group"
        chosen = names(trace.of(self.step.chosen.downfloaters))
        rule = f"The rules look one group ahead, and it does better if they move down {chosen}"
        moving = (
            ""
            if set(floaters) <= self.supposed
            else f"{names(trace.of(floaters))} would move down, and "
        )
        if self.theirs.charges[0] == DEAD_END[0]:
            return f"{moving}{group} could not be paired at all. {rule}"
        following = Bracket(
            [*floaters, *residents],
            len(floaters),
            score,
            0,
            bracket.below,
            looks_to_the_end(bracket),
        )
        left = trace.system.route(trace.field, following).downfloaters
        why = why_unpaired(trace, following, left)
        return f"{moving}{names(trace.of(left))} would find no opponent in {group}{why}. {rule}"

    def _bye(self) -> str:
        def holder(candidate: Candidate, charges: Sequence[int]) -> str:
            missed = some(sum(charges), "game")
            return f"{names(self.trace.of(candidate.downfloaters))}, who has missed {missed}"

        return (
            f"the bye would go to {holder(self.other, self.theirs.charges)}. It is for a player "
            f"who has missed as few as possible: {holder(self.step.chosen, self.ours.charges)}"
        )

    def _colours(self) -> str:
        charged, chosen = set(self.theirs.players), set(self.step.chosen.pairs)
        pairs = [pair for pair in self.other.pairs if charged & set(pair) and pair not in chosen]
        one, other = self.trace.of(min(pairs, key=lambda pair: set(pair) != self.supposed))
        assert one.preference.colour
        histories = f"{colour_history(one)} and {colour_history(other)}"
        due = f"due {one.preference.colour.word}, after {histories}"
        if {one.index, other.index} == self.supposed:
            fact = f"{who(one)} and {who(other)} would both be {due}"
        else:
            fact = f"{who(one)} would meet {who(other)}, and both are {due}"
        harm = _COLOUR_HARM[self.theirs.criterion.charge]
        fewest = figure(len(self.ours.players)) if self.ours.players else "none"
        return (
            f"{fact}. That would leave {some(len(charged), 'player')} of the group {harm}, "
            f"where it can be paired with {fewest}"
        )

    def _repeated_floats(self) -> str:
        charge = self.theirs.criterion.charge
        assert charge
        effect_on = dict(effects(self.trace.field, self.step.bracket, self.other))
        facts = []
        for card in self._worse_off():
            effect = effect_on[card.index]
            if not charge(effect._replace(last_round="")):
                facts.append(self._floats_again(card, effect.difference > 0, 1))
            elif not charge(effect._replace(two_rounds_ago="")):
                facts.append(self._floats_again(card, effect.difference > 0, 2))
            else:
                return self._by_its_text()
        if self.theirs.criterion.in_points:
            rule = "Where the rules must repeat that, they keep the difference in score smallest"
        else:
            rule = "The rules repeat that for as few players as they can"
        return f"{', and '.join(facts)}. {rule}"

    def _floats_again(self, card: Card, down: bool, rounds_ago: int) -> str:
        round = self.trace.position.round - rounds_ago
        cell = card.cells[round - 1]
        way, score = ("down", "lower") if down else ("up", "higher")
        again = f"{who(card)} would be paired {way} again"
        if card.index in self.other.downfloaters and not self.step.lower:
            again = f"{who(card)} would have the bye, and so be paired down again"
        if not cell.played:
            return f"{again}, since having no game in round {round} counts as that"
        opponent = who(self.trace.position.by_number[cell.opponent])
        return f"{again}, as in round {round} against {opponent}, who had a {score} score"

    def _by_its_text(self) -> str:
        """For a criterion of another package's table."""
        own = amount(self.theirs, counted(self.trace, self.theirs, self.other))
        return f"the pairing would be worse on {self.theirs.criterion.text}: {own}"

    def _worse_off(self) -> list[Card]:
        """Those whom the criterion charges more than under the chosen candidate."""
        before = dict(zip(self.ours.players, self.ours.charges))
        charged = zip(self.theirs.players, self.theirs.charges)
        worse = (player for player, charge in charged if charge > before.get(player, 0))
        return self.trace.of(islice(worse, _MOST_FACTS))


def why_unpaired(
    trace: Trace, bracket: Bracket, left: Sequence[int], taken: set[int] | None = None
) -> str:
    """A clause with its comma on why these stay unpaired, with those `taken` out of the bracket."""
    mdps = set(bracket.players[: bracket.mdp_count])
    free = [player for player in bracket.players if player not in (taken or ())]
    for player in left:
        rivals = [p for p in free if p != player and not {p, player} <= mdps]
        alone = not any(trace.field.adjacent[player] >> rival & 1 for rival in rivals)
        if rivals and alone and (len(left) != 2 or len(rivals) > 1):
            card = trace.cards[player]
            _, facts = bars_against(trace, card, trace.of(rivals))
            return f", since {who(card)} {facts}"
    pairs = [pair for pair in combinations(left, 2) if not set(pair) <= mdps]
    if any(trace.field.adjacent[one] >> other & 1 for one, other in pairs):
        return ", since they are needed as opponents further down"
    bars = [pair_bars(trace.position, trace.system, *trace.of(p))[0] for p in pairs[:_MOST_FACTS]]
    if len(left) == 2 and bars:
        return f", since they {bars[0].predicate} ({bars[0].rule})"
    if bars:
        return f", since {', and '.join(f'{bar.reason} ({bar.rule})' for bar in bars)}"
    return ", since two who have moved down do not meet there" if len(left) > 1 else ""


def bars_against(trace: Trace, card: Card, rivals: Sequence[Card]) -> tuple[str, str]:
    """For one who may meet none of these: the first rule, and `has already met Aho (1) (C1)`."""
    system, by_rule = trace.system, dict[str, list[Card]]()
    for rival in rivals:
        by_rule.setdefault(pair_bars(trace.position, system, card, rival)[0].rule, []).append(rival)
    verbs = {
        system.rematch_rule: "has already met",
        system.colour_rule: "must have the same colour as",
    }
    bars = [
        f"{verbs.get(rule, 'may not meet')} {names(cards)} ({rule})"
        for rule, cards in by_rule.items()
    ]
    return next(iter(by_rule)), ", and ".join(bars)
