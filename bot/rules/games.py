"""The three games, each a combination of the same parts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.rules.cards import JOKERS, PLAIN_DECK, Card, aces_high, kings_high
from bot.rules.characters import Character
from bot.rules.deck import Dealer
from bot.rules.draws import Draw, luck_draw, plain_draw
from bot.rules.house_rules import HouseRules
from bot.rules.tracks import ABILITIES, HP, Track


@dataclass(frozen=True, slots=True)
class Game:
    key: str
    title: str
    deck: tuple[Card, ...]
    ranking: Callable[[Card, int], tuple[int, ...]]  # of a card and its seat's Agility; greatest first
    draw: Callable[[Dealer, Sequence[Character], HouseRules], Draw]
    hands_off: bool  # the last actor picks who is next; otherwise play counts down
    has_luck: bool
    has_hero_points: bool
    track_names: tuple[str, ...]

    def tracks(self, character: Character) -> dict[str, Track]:
        """The tracks that count here. The other game's are kept, for when a table switches back."""
        return {name: character.tracks[name] for name in self.track_names if name in character.tracks}

    def is_down(self, character: Character) -> bool:
        return any(track.current == 0 for track in self.tracks(character).values())


BOOGIE = Game(
    key="boogie",
    title="Boogie Knights",
    deck=PLAIN_DECK,
    ranking=aces_high,
    draw=plain_draw,
    hands_off=True,
    has_luck=False,
    has_hero_points=True,
    track_names=ABILITIES,
)
DCC = Game(
    key="dcc",
    title="DCC Luck cards",
    deck=PLAIN_DECK + JOKERS,
    ranking=kings_high,
    draw=luck_draw,
    hands_off=False,
    has_luck=True,
    has_hero_points=False,
    track_names=(HP,),
)
BOTH = replace(
    DCC,
    key="both",
    title="Boogie Knights + DCC",
    hands_off=True,
    has_hero_points=True,
    track_names=(*ABILITIES, HP),
)

GAMES = {game.key: game for game in (BOOGIE, DCC, BOTH)}
